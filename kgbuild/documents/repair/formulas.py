"""The LaTeX in which converters from PDF write doses and names: $5\\sim 10\\mathrm{mg}$ is 5～10mg.

pylatexenc will not do: it drops a command that it does not know, and converters run units into commands (\\cmH).
"""

import re
from html.entities import html5

from kgbuild.documents.repair.superscripts import raised

# Most of LaTeX's signs, and its Greek letters, have the same names in HTML. These do not, or are typed otherwise.
_SIGNS = {
    **{"sim": "～", "thicksim": "～", "cdot": "·", "bullet": "·", "circ": "°", "geqslant": "≥", "leqslant": "≤"},
    **{"neq": "≠", "infty": "∞", "to": "→", "ldots": "…", "cdots": "…", "degree": "°", "textperthousand": "‰"},
    **{"varepsilon": "ε", "varphi": "φ", "quad": "", "qquad": "", "dag": "†", "S": "§"},
}
_FORMATTING = re.compile(
    r"math\w+|text\w*|operatorname|boldsymbol|pmb|[mh]box|left|right|[Bb]igg?[lr]?|rm|bf|it|\w+style"
    r"|(?:wide)?(?:hat|tilde)|(?:over|under)line|dot|vec|bar"
)
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_RAISED = re.compile(r"\^(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(.))")


def formula_text(latex: str) -> str:
    """A command that is not known is read as its letters, since it is mostly a unit."""
    text = re.sub(r"[\s~]", "", _COMMAND.sub(_command, latex))
    text = _FRACTION.sub(lambda parts: "/".join(map(_bracketed, parts.groups())), text)
    text = _RAISED.sub(lambda match: _raised(re.sub("[{}]", "", match[1] or match[2] or "")), text)
    return re.sub("[{}_]", "", text).replace("°C", "℃")


def _command(match: re.Match[str]) -> str:
    name = match[1]
    if name in _SIGNS:
        return _SIGNS[name]
    if not name.isalpha():
        return "" if name in ",;:!\\" else name
    if _FORMATTING.fullmatch(name):
        return ""
    if name.endswith("frac") or name in ("not", "sqrt"):
        return match[0]
    return html5.get(f"{name};") or html5.get(f"{name.removeprefix('up')};") or name


def _bracketed(term: str) -> str:
    return f"({term})" if re.search(r"[-+×·/]", term) else term


def _raised(text: str) -> str:
    """Converters raise the star of ng*h, which multiplies."""
    return text if text == "*" else raised(text)
