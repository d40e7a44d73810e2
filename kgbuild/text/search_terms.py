"""What a text is indexed and searched by. Chinese has no blanks, so each pair of neighbouring hanzi is a term."""

import re

from kgbuild.text.spelling import folded

HANZI = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
# In this order: a pair that starts here, a hanzi that stands alone, a number, a word.
_TERM = re.compile(f"(?=([{HANZI}]{{2}}|(?<![{HANZI}])[{HANZI}]|(?<!\\d)\\d+|(?<![a-zα-ω])[a-zα-ω]+))")


def search_terms(text: str) -> list[str]:
    """In the text's order: of 口服ACEI类药物 they are 口服, acei, 类药 and 药物."""
    return _TERM.findall(folded(text))
