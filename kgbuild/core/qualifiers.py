"""The ways in which a fact is stated: telling them apart, weighing one against another, and wording them."""

import re
import sys
from collections.abc import Iterable, Sequence

from kgbuild.core.meanings import Meanings
from kgbuild.core.statements import Edge, Opposition, Qualifier, Source, Way

# With white space, what XML, Neo4j's importer or a terminal cannot take.
_GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+")


def words_of(qualifier: Qualifier) -> str:
    return _GAPS.sub(" ", qualifier.get("words", qualifier["text"])).strip()


def way_of(source: Source, meanings: Meanings) -> Way:
    """Kinds stand in the schema's order, and the words of each in the text's."""
    if not (qualifiers := source.get("qualifiers")):
        return {}
    way: Way = {kind: [] for kind in meanings.qualifiers}
    for qualifier in qualifiers:
        way.setdefault(qualifier["kind"], []).append(words_of(qualifier))
    return {kind: list(dict.fromkeys(texts)) for kind, texts in way.items() if texts}


def ways_of(sources: Iterable[Source], meanings: Meanings) -> list[Way]:
    """Each distinct way once, in the order of the sources."""
    ways: dict[frozenset[tuple[str, str]], Way] = {}
    for source in sources:
        way = way_of(source, meanings)
        ways.setdefault(frozenset((kind, text) for kind, texts in way.items() for text in texts), way)
    return list(ways.values())


def conditions_of(way: Way, meanings: Meanings) -> set[str]:
    return {text for kind, texts in way.items() if kind in meanings.conditions for text in texts}


def is_conditional(ways: Sequence[Way], meanings: Meanings) -> bool:
    return bool(ways) and not any(map(meanings.conditions.isdisjoint, ways))


def contradicts(against: Way, stated: Iterable[Way], meanings: Meanings) -> bool:
    """Whether a denial or a ban covers all the patients for whom the fact is stated in some way.

    If not, it is an exception: 孕妇禁用 does not contradict a treatment for patients at large, or for 老年人.
    """
    limits = conditions_of(against, meanings)
    return any(limits <= conditions_of(way, meanings) for way in stated)


def worded(ways: Sequence[Way]) -> str:
    """Such as "when: 合并糖尿病; grade: 首选 | when: 儿童 | in general". Empty if no way has a qualifier."""
    parts = ("; ".join(f"{kind}: {text}" for kind, texts in way.items() for text in texts) for way in ways)
    return " | ".join(part or "in general" for part in parts) if any(ways) else ""


def worded_fact(edge: Edge, most_ways: int = sys.maxsize) -> str:
    """What belongs beside a fact wherever it is shown: its ways, and then its exceptions. Empty for a plain fact."""
    exceptions = (f"except {worded(one['qualifiers'])} ({_kind(one)})" for one in edge.exceptions or ())
    n_more = len(edge.qualifiers) - most_ways
    more = f"{n_more} more" if n_more > 0 else ""
    return " | ".join(filter(None, [worded(edge.qualifiers[:most_ways]), more, *exceptions]))


def worded_triple(subject: str, predicate: str, obj: str, qualifiers: str = "") -> str:
    return f"{subject} -{predicate}-> {obj}" + f" [{qualifiers}]" * bool(qualifiers)


def worded_other(other: Opposition) -> str:
    """A member of `opposed_by` or `exceptions`, such as "卡托普利 -禁忌-> 高血压 [when: 妊娠]"."""
    words = worded(other.get("qualifiers", []))
    triple = worded_triple(other["subject"], other["predicate"], other["object"], words)
    return "denied: " * other.get("denied", False) + triple


def _kind(exception: Opposition) -> str:
    return "denied" if exception.get("denied") else exception["predicate"]
