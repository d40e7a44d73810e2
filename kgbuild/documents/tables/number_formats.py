"""A spreadsheet's number as it is shown: 6.4 under the format 00.00 is 06.40, and 0.85 under 0.0% is 85.0%."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

# A literal, then what only pads or colours the cell, then the digits.
_PART = re.compile(
    r"""(?x)"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|[_*].|\[[^\]<>=]*\]
    |(?P<general>(?i:general)|G/通用格式|@)
    |(?P<whole>[0#?][0#?,]*|(?=\.[0#?]))(?:\.(?P<fraction>[0#?]*))?(?P<exponent>[eE][+-]0+)?
    |(?P<other>.)"""
)
_SECTION_END = re.compile(r';(?=(?:[^"]*"[^"]*")*[^"]*$)')
_LONGEST_FORMAT = 255
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)


def shown_number(stored: str, number_format: str) -> str:
    """A format that is not understood, such as a fraction or one with conditions, gives the plain number."""
    # Excel keeps 15 digits, and stores 0.3 as 0.30000000000000004.
    number = Decimal(stored if stored.isdecimal() else f"{float(stored):.15g}")
    sections = _SECTION_END.split(number_format[:_LONGEST_FORMAT])
    has_own_sign = number < 0 and len(sections) > 1
    parts = list(_PART.finditer(sections[has_own_sign]))
    others = "".join(part["other"] or "" for part in parts)
    digits = [part for part in parts if part["general"] or part["whole"] is not None]
    if len(digits) != 1 or "[" in others or (digits[0]["whole"] or "").endswith(","):
        return f"{number:f}"
    size = abs(number) * 100 ** others.count("%")
    text = "".join(
        _digits(size, part)
        if part is digits[0]
        else part["quoted"] or part["escaped"] or part["currency"] or part["other"] or ""
        for part in parts
    ).strip()
    # A format may show the sign by colour alone.
    return f"-{text}" if number < 0 and not (has_own_sign and re.search(r"[-(]", text)) else text


def _digits(size: Decimal, form: re.Match[str]) -> str:
    if form["general"]:
        return f"{size:f}"
    places = form["fraction"] or ""
    if form["exponent"]:
        return f"{float(size):.{len(places)}E}"
    rounded = _ROUNDING.quantize(size, Decimal(1).scaleb(-len(places)))
    whole, _, fraction = format(rounded, ",f" if "," in form["whole"] else "f").partition(".")
    fraction = fraction.rstrip("0").ljust(places.rfind("0") + 1, "0")
    return whole.zfill(form["whole"].count("0")) + (f".{fraction}" if fraction else "")
