"""Characters as they were printed, where a font, a typesetter or a converter wrote something else."""

import re
import unicodedata
from itertools import pairwise

from kgbuild.documents.document import Prose, Run
from kgbuild.documents.outline.numbering import read_marker

HANZI = "\u3400-\u9fff\U00020000-\U0003ffff"

# Fonts often map 高 to the radical ⾼ that shares its glyph. NFKC knows Kangxi's block; the pairs are the other
# block's, from Unicode's EquivalentUnifiedIdeograph data.
_RADICAL_PAIRS = (
    "⺁厂⺂乛⺃乚⺄乙⺅亻⺆冂⺇𠘨⺈刀⺉刂⺊卜⺋㔾⺌小⺍小⺎兀⺏尣⺐尢⺑𡯂⺒巳⺓幺⺔彑⺕彐⺖忄⺗心⺘扌⺙攵⺛旡⺜日⺝月⺞歺"
    "⺟母⺠民⺡氵⺢氺⺣灬⺤爫⺥爫⺦丬⺧牛⺨犭⺩王⺪𤴔⺫目⺬示⺭礻⺮𥫗⺯糹⺰纟⺱罓⺲罒⺳㓁⺴冗⺵𦉫⺶羊⺷𦍌⺸𦍋⺹耂⺺肀⺻聿"
    "⺼肉⺽𦥑⺾艹⺿艹⻀艹⻁虎⻂衤⻃覀⻄西⻅见⻆角⻇𧢲⻈讠⻉贝⻊𧾷⻋车⻌辶⻍辶⻎辶⻏邑⻐钅⻑長⻒镸⻓长⻔门⻕𨸏⻖阝⻗雨⻘青"
    "⻙韦⻚页⻛风⻜飞⻝食⻞𩙿⻟飠⻠饣⻡𩠐⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻱龜⻲亀⻳龟"
)
_SHARED_GLYPHS = (
    {code: unicodedata.normalize("NFKC", chr(code)) for code in (*range(0x2F00, 0x2FD6), *range(0xF900, 0xFADA))}
    | str.maketrans(_RADICAL_PAIRS[::2], _RADICAL_PAIRS[1::2])
    | str.maketrans("⼾⿊", "户黑")
)
# Founder's typesetter writes a mark's GBK code, which in Unicode is a syllable of Yi, or a private code.
_FOUNDER = str.maketrans("ꎬꎮꎻꎺꎿꎡꎨꎩ⁃\U001001b0", "，。；：？！（）-.")
# The Symbol font's letters and signs, where no dingbat font has a bullet under the same code.
_SYMBOLS = str.maketrans("\uf061\uf062\uf067\uf064\uf06b\uf06d\uf0a3\uf0b3\uf0b0\uf0b1\uf0b4", "αβγδκμ≤≥°±×")
_AS_PRINTED = _SHARED_GLYPHS | _FOUNDER | _SYMBOLS
_MISPRINTED = re.compile(f"[{''.join(map(chr, _AS_PRINTED))}]")
# Private codes mean other things in other files, so these two count only between the characters that they join.
_BY_CONTEXT = re.compile(r"(?P<point>(?<=\d)[\ue010\U001001b0] ?(?=\d))|(?P<hyphen>(?<=\w)\ue011(?=\w))|[ﬀ-ﬄ]")

_BLANKS = "[ \xa0\u2002-\u200a\u3000]+"
_GAP = re.compile(_BLANKS)
_HANZI = re.compile(f"[{HANZI}]")
_LETTER_SPACED = (
    re.compile(rf"(?<!\S)\S(?:{_BLANKS}\S(?!\S))+"),
    re.compile(rf"(?<![{HANZI}])[{HANZI}](?:{_BLANKS}[{HANZI}](?![{HANZI}]))+"),
)
_BESIDE_PUNCTUATION = re.compile(r"(?<=\S) {1,2}(?=[，。、；！？])|(?<=[，。、；！？]) {1,2}(?=\S)")
_CLAUSE = re.compile(r"[^，。、；：！？]+([，。、；：！？]?)")
_WORD = re.compile("[^或和及与的是为用有在]{2,6}")
_STRAY = re.compile(f"(?<=[{HANZI}])[ \xa0](?=[{HANZI}])")


def as_printed(text: str) -> str:
    """One character for one, so that offsets hold."""
    return text.translate(_AS_PRINTED) if _MISPRINTED.search(text) else text


def repaired(prose: Prose) -> Prose:
    """One line or paragraph as it was printed. Every character keeps its place in the document."""
    prose = prose.replaced(_BY_CONTEXT, _from_context)
    if _MISPRINTED.search(prose.text):
        prose = Prose(Run(run.start, run.end, as_printed(run.text)) for run in prose.runs)
    if _GAP.search(prose.text):
        for gaps in (_letter_spacing, _gaps_in_sentences):
            prose = prose.edited((*gap.span(), "") for gap in gaps(prose.text))
    return prose


def _from_context(match: re.Match[str]) -> str:
    return "." if match["point"] else "-" if match["hyphen"] else unicodedata.normalize("NFKC", match[0])


def _letter_spacing(text: str) -> list[re.Match[str]]:
    """The blanks of 细 菌 性 痢 疾 and 【禁　忌】. One that is wider than its fellows parts two words."""
    found: dict[int, re.Match[str]] = {}
    for stretch in (stretch for pattern in _LETTER_SPACED for stretch in pattern.finditer(text)):
        gaps = list(_GAP.finditer(text, *stretch.span()))
        if len(_HANZI.findall(stretch[0])) >= 2:
            narrowest = min(_width(gap[0]) for gap in gaps)
            found |= {gap.start(): gap for gap in gaps if _width(gap[0]) == narrowest}
    return sorted(found.values(), key=re.Match.start)


def _width(blanks: str) -> int:
    return len(blanks) + blanks.count("\u3000")


def _gaps_in_sentences(text: str) -> list[re.Match[str]]:
    """Where a converter joined two printed lines. Blanks stay in a list of words, and beside a title or a label."""
    gaps = list(_BESIDE_PUNCTUATION.finditer(text))
    marker = read_marker(text)
    title_end = _GAP.search(text, marker.length, marker.length + 26) if marker else None
    for clause in _CLAUSE.finditer(text):
        strays = list(_STRAY.finditer(text, *clause.span()))
        is_sentence = clause[1] != "：" and (clause[1] or clause.start())
        between = [text[left.end() : right.start()] for left, right in pairwise(strays)]
        if is_sentence and not any(_WORD.fullmatch(piece) for piece in between):
            gaps += [stray for stray in strays if not (title_end and title_end.start() == stray.start())]
    return sorted(gaps, key=re.Match.start)
