"""Whether what stands in brackets after a name is another name for it, or only an example or a kind of it."""

import re

_LATIN = re.compile(r"[A-Za-z0-9α-ωⅠ-Ⅻ\-/+Ａ-Ｚａ-ｚ０-９]{2,12}")
_SYMBOL = re.compile("[A-Z][a-z]{1,3}")
_WORD = re.compile("[a-z]{5}")
_LIST = re.compile("[、，,+＋]")
# The name is the last of a list or a regimen, as in 结肠癌与直肠癌, or the end of a longer one, as in （成人型）多囊肾.
_IS_ONLY_THE_END = re.compile("(?:[+与性型]|型[)]|剂量)$")
_CLASS = re.compile("(?:剂|药|药物|类|抗生素|标志物)$")
# The abbreviation of a class of drugs has the initial of its English head word: ACEI, for inhibitor.
_INITIALS = {"抑制": "I", "阻滞": "BA", "阻断": "BA", "拮抗": "BA", "激": "A", "调节": "MD", "浓缩": "C", "药": "DA"}
_LAST_CAPITAL = re.compile("([A-Z])[^A-Z]*$")


def is_short_form(name: str) -> bool:
    return bool(_LATIN.fullmatch(name)) and (sum(map(str.isupper, name)) >= 2 or bool(_SYMBOL.fullmatch(name)))


def is_english(name: str) -> bool:
    return name.isascii() and bool(_WORD.search(name))


def shared_share(short: str, full: str) -> float:
    """The share of the short name's characters that the full one has."""
    return sum(character in full for character in short) / len(short)


def can_stand_for(short: str, full: str, before: str) -> bool:
    """`before` is the text just before the full name, in half-width characters."""
    if _LIST.search(full) or _IS_ONLY_THE_END.search(before):
        return False
    if not is_short_form(short) or is_english(short):
        return True
    if _CLASS.search(full):
        initials = "".join(letters for word, letters in _INITIALS.items() if word in full[-4:])
        last = _LAST_CAPITAL.search(short)
        return last is not None and last[1] in initials
    # A capital stands for a word, which takes a character or more. Three may be a drug's code, as DDP is of 顺铂.
    return sum(map(str.isupper, short)) <= max(len(full), 3)
