"""How much a query takes. More is refused at once."""

from kgbuild.core.errors import KgbuildError
from kgbuild.core.terminal import printable
from kgbuild.text.spelling import tidy

LONGEST_QUESTION, LONGEST_NAME = 1_000, 200
MOST_NAMES = 30
"""Of a prescription's drugs, and of its patient's conditions."""


def checked_text(text: str, what: str, most_chars: int) -> str:
    if len(text) > most_chars:
        raise KgbuildError(f"The {what} has {len(text):,} characters, and the limit is {most_chars:,}. Shorten it.")
    return printable(tidy(text))


def checked_name(name: str) -> str:
    return checked_text(name, "name", LONGEST_NAME)
