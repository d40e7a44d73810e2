"""The LaTeX in which converters from PDF write doses and names: $5\\sim 10\\mathrm{mg}$ is 5～10mg.

pylatexenc will not do: it drops a command that it does not know, and converters run units into commands (\\cmH).
"""

import re
import unicodedata

from kgbuild.documents.repair.superscripts import raised

_SIGNS = {
    **{"sim": "～", "thicksim": "～", "times": "×", "div": "÷", "cdot": "·", "bullet": "·", "pm": "±", "circ": "°"},
    **dict.fromkeys(("ge", "geq", "geqslant"), "≥"),
    **dict.fromkeys(("le", "leq", "leqslant"), "≤"),
    **{"lt": "<", "gt": ">", "ne": "≠", "neq": "≠", "approx": "≈", "equiv": "≡", "infty": "∞", "prime": "′"},
    **{"to": "→", "rightarrow": "→", "uparrow": "↑", "downarrow": "↓", "ldots": "…", "cdots": "…", "degree": "°"},
    **{"lambda": "λ", "permil": "‰", "textperthousand": "‰", "quad": " ", "qquad": " ", "ast": "*"},
}
_FORMATTING = re.compile(
    r"math\w+|text\w*|operatorname|boldsymbol|pmb|[mh]box|left|right|[Bb]igg?[lr]?|rm|bf|it|\w+style"
)
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_RAISED = re.compile(r"\^(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(.))")


def formula_text(latex: str) -> str:
    """A command that is not known stays as it was written."""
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
    letter = re.sub("^(?:var|up(?!silon))", "", name)
    try:
        return unicodedata.lookup(f"GREEK {'CAPITAL' if letter[:1].isupper() else 'SMALL'} LETTER {letter}")
    except KeyError:
        return match[0]


def _bracketed(term: str) -> str:
    return f"({term})" if re.search(r"[-+×·/]", term) else term


def _raised(text: str) -> str:
    """Converters raise the star of ng*h, which multiplies."""
    return text if text == "*" else raised(text)
