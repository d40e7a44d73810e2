"""How far a cue reaches in its sentence, and what it does to a name there."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal

from kgbuild.core.statements import Range
from kgbuild.extraction.assertion.cues import Cue, Cues

Verdict = Literal["affirmed", "possible", "unrelated", "restricted", "negated"]
"""`restricted` is a denial for some patients. `unrelated` neither states nor denies a relation: 不宜长期使用激素."""

_SEVERITY: tuple[Verdict, ...] = ("affirmed", "possible", "unrelated", "restricted", "negated")
_BRACKETS = re.compile(r"\([^()]*\)")
_CLAUSE_END = re.compile(r"[,。;!?()\u3000]|(?<=[一-鿿]{2}) (?=[一-鿿])")
_LIST_ITEM = re.compile(r"(?<=、)[^、,。;:()]{1,12}(?=、)")
_LIST_OPENING = re.compile(r"[^,。;:]{0,20}(?:,[^,。;:]{0,4})?:")
_ITEM_NUMBER = re.compile(r"[①-⑳]|\d{1,2}[.)]")
# Characters between a cue and a name, the items of a list aside.
_LONGEST_REACH = 80
# Characters between 可能 and a name. Further on, it is about something else.
_LONGEST_DOUBT = 6


def strongest(*verdicts: Verdict) -> Verdict:
    return max(verdicts, key=_SEVERITY.index, default="affirmed")


class Sentence:
    """One sentence up to its full stop, folded. All ranges count from its start."""

    def __init__(self, text: str, cues: Cues) -> None:
        self._text, self._words, self._cues = text, cues.any, cues.find(text)
        self._breaks = [-1, *(mark.start() for mark in _CLAUSE_END.finditer(text)), len(text)]
        self.has_cues = bool(self._cues)

    def about_object(
        self, name: Range, subject: str, prohibitable: bool, listed: Sequence[Range], trusts_model: bool
    ) -> Verdict:
        """`listed` are the sentence's objects of the same predicate, this one among them.

        With `trusts_model` nothing is denied but by a prohibition, which the model's denial output is not taught.
        """
        verdicts: list[Verdict] = []
        for cue in self._cues:
            if trusts_model and cue.kind in ("absent", "ineffective"):
                continue
            if cue.end <= name[0]:
                if self._reaches_forward(cue, name, listed):
                    verdicts.append(self._before(cue, name, subject, prohibitable))
            elif cue.start >= name[1]:
                verdicts.append(self._after(cue, name, subject, prohibitable))
            elif cue.kind == "absent" and cue.start == name[0] and cue.end < name[1] and not prohibitable:
                # The entity finder took the cue into the name: 无发热.
                verdicts.append(self._before(cue, name, subject, prohibitable))
        return strongest(*verdicts)

    def about_subject(self, name: Range) -> Verdict:
        """吸烟不会引起肺炎 denies the relation; 无肺炎者可用… is about other patients."""
        for cue in self._cues:
            if cue.kind == "absent" and cue.end <= name[0] and self._reaches_forward(cue, name, ()):
                return "unrelated" if self._is_condition(cue, name[1]) else "negated"
        return "affirmed"

    def is_in_vain_for(self, subject: Range) -> bool:
        """True of …，但对哮喘无效, whose treatment was named earlier."""
        return "对" in self._text[max(self._clause(subject[0])[0], subject[0] - 5) : subject[0]] and any(
            cue.kind == "ineffective" and not self._is_condition(cue, cue.end) and self._is_empty(subject[1], cue.start)
            for cue in self._cues
            if cue.start >= subject[1]
        )

    def recommends(self, name: Range) -> bool:
        """True of 可改用茶碱 and 茶碱每日0.3g, which a heading such as 禁忌证 does not forbid."""
        start, end = self._clause(name[0])[0], self._clause(name[1])[1]
        return bool(self._words["recommendations"].search(self._text, start, end))

    def only_restricts(self) -> bool:
        """True of 孕妇禁用。, which belongs to the evidence of the sentence before."""
        return any(cue.kind in ("prohibited", "possible_after") and self._ends_clause(cue) for cue in self._cues)

    def _before(self, cue: Cue, name: Range, subject: str, prohibitable: bool) -> Verdict:
        if cue.kind == "possible":
            return "possible"
        if cue.kind == "absent":
            return "possible" if self._is_condition(cue, name[1]) else "negated"
        if cue.kind != "prohibited" or not prohibitable:
            return "affirmed"
        if self._words["condition_endings"].search(self._text, name[1], self._clause(name[1])[1]):
            return "affirmed"
        start, _ = self._clause(cue.start)
        if self._words["manners"].search(self._text, cue.end, name[0]):
            return "unrelated"
        is_limited = self._names_others(self._text[start : cue.start], subject) or (
            self._is_empty(start, cue.start) and self._follows_other_patients(start, subject)
        )
        return "restricted" if is_limited else "negated"

    def _after(self, cue: Cue, name: Range, subject: str, prohibitable: bool) -> Verdict:
        start, end = self._clause(cue.start)
        between = _BRACKETS.sub("", self._text[name[1] : cue.start]).replace(")", "")
        is_near = not _CLAUSE_END.search(between) and ":" not in between[:-1]
        # A later clause with nothing in it but the cue speaks of what came before: …，故不宜使用。
        refers_back = not is_near and self._is_empty(start, cue.start, subject) and self._is_last_named(name, start)
        if not refers_back and (not is_near or self._stops(between, subject)):
            return "affirmed"
        if cue.kind == "possible_after":
            is_caution = self._names_others(between, subject) and is_near
            return "affirmed" if is_caution else "possible"
        if not prohibitable or cue.kind not in ("ineffective", "prohibited"):
            return "affirmed"
        if cue.kind == "ineffective":
            if self._is_condition(cue, cue.end):
                return "affirmed"
        elif not self._ends_clause(cue):
            return "affirmed"
        whom = self._text[max(start, name[1]) : cue.start] + self._text[cue.end : end]
        if self._words["manners"].search(self._text, cue.end, end):
            return "affirmed" if refers_back else "unrelated"
        is_limited = self._names_others(whom, subject) or self._is_for_another(self._text[cue.end : end], subject)
        if refers_back:
            return "affirmed" if is_limited or self._follows_other_patients(start, subject) else "negated"
        return "restricted" if is_limited or self._names_others(self._text[start : name[0]], subject) else "negated"

    def _reaches_forward(self, cue: Cue, name: Range, listed: Sequence[Range]) -> bool:
        between = list(self._text[cue.end : name[0]])
        for start, end in listed:
            if cue.end <= start and end <= name[0]:
                # Another name's own characters end nothing, and a list may be typed with commas.
                is_comma_list = "、" not in self._text[cue.end : name[0]] and self._is_list_item(end + 1, listed)
                stop = end + (is_comma_list and self._text[end] in (",;" if cue.kind == "prohibited" else ","))
                between[start - cue.end : stop - cue.end] = "、" * (stop - start)
        gap = _BRACKETS.sub("", "".join(between)).replace("(", "")
        gap = re.sub("、+", "、", _LIST_ITEM.sub("", gap))
        if cue.kind == "prohibited" and (opening := _LIST_OPENING.match(gap)):
            # After 禁用以下药物： a semicolon only parts the items, and an item may go on to give its reason.
            items = _ITEM_NUMBER.sub("", gap[opening.end() :])
            if self._words["advice"].search(items) or self._names_a_group(items.rpartition(";")[2]):
                return False
            gap = opening[0].partition(",")[0] + items.rpartition(";")[2]
        if len(gap) > _LONGEST_REACH:
            return False
        if verb := self._words["advice"].match(gap):
            gap = gap[verb.end() :]  # The cue's own verb, as in 不必加用.
        if _CLAUSE_END.search(gap) or self._words["terminators"].search(gap):
            return False
        if cue.kind == "possible" and len(gap.split("、")[0]) > _LONGEST_DOUBT:
            return False
        return cue.kind == "prohibited" or not self._words["absent_terminators"].search(gap)

    def _is_for_another(self, rest: str, subject: str) -> bool:
        """True of the 于青光眼 in 禁用于青光眼, unless that is the subject."""
        before, mark, target = self._words["patients"].sub("", self._bare(rest)).partition("于")
        return bool(mark) and not before and subject not in rest and not set(target) <= set(subject)

    def _names_a_group(self, text: str) -> bool:
        return bool(self._words["patient_groups"].search(text) or self._words["patients"].search(text))

    def _is_list_item(self, start: int, listed: Sequence[Range]) -> bool:
        end = self._clause(start)[1]
        return any(low == start and re.fullmatch("(等.*)?", self._text[high:end]) for low, high in listed)

    def _stops(self, between: str, subject: str) -> bool:
        """Between a name and a later cue, a word that starts another thought."""
        return bool(self._words["terminators"].search(self._bare(between, subject).replace("者", "").replace("时", "")))

    def _is_last_named(self, name: Range, clause_start: int) -> bool:
        """No other advice comes between the name's clause and this one."""
        skipped = self._text[self._clause(name[1])[1] : clause_start]
        return (
            len(skipped) <= 30 and not re.search(";|其[他它余]", skipped) and not self._words["advice"].search(skipped)
        )

    def _clause(self, offset: int) -> Range:
        index = bisect_left(self._breaks, offset)
        return self._breaks[index - 1] + 1, self._breaks[min(index, len(self._breaks) - 1)]

    def _is_condition(self, cue: Cue, reach: int) -> bool:
        start, end = self._clause(cue.start)[0], self._clause(reach)[1]
        if self._text[start - 1 : start] == ")":
            start = max(self._text.rfind(mark, 0, start) for mark in ",;") + 1
        opening = self._words["condition_openings"].search(self._text, start, cue.start)
        # 如 in mid-clause gives examples.
        is_opened = opening is not None and (opening[0] != "如" or self._is_empty(start, opening.start()))
        return is_opened or bool(self._words["condition_endings"].search(self._text, reach, end))

    def _ends_clause(self, cue: Cue) -> bool:
        """Nothing follows that the prohibition could be about instead."""
        rest = self._text[cue.end : self._clause(cue.end)[1]]
        return not self._words["manners"].sub("", self._bare(rest)) or bool(self._words["purposes"].match(rest))

    def _bare(self, text: str, subject: str = "") -> str:
        return self._words["fillers"].sub("", text.replace(subject, "") if subject else text)

    def _is_empty(self, start: int, end: int, subject: str = "") -> bool:
        return not self._words["patients"].sub("", self._bare(self._text[start:end], subject))

    def _names_others(self, text: str, subject: str) -> bool:
        """True of 孕妇 and 青光眼患者; not of 患者 alone, nor of the subject's own patients."""
        if subject in text:
            return bool(self._words["patient_groups"].search(text.split(subject)[-1].lstrip("者").replace("时", "")))
        if self._words["patient_groups"].search(text):
            return True
        patients = self._words["patients"].search(text)
        qualifier = self._bare(text[: patients.start()]).lstrip("于") if patients else ""
        # 哮喘患者 are the patients of 支气管哮喘.
        return not set(qualifier) <= set(subject)

    def _follows_other_patients(self, clause_start: int, subject: str) -> bool:
        """True of 肾功能不全者，禁用…"""
        previous = self._text[self._clause(max(clause_start - 1, 0))[0] : max(clause_start - 1, 0)]
        if self._text[clause_start - 1 : clause_start] == ";":
            return False
        is_a_group = self._names_a_group(previous) or self._words["condition_openings"].match(previous)
        return bool(is_a_group) and (self._names_others(previous, subject) or subject not in previous)
