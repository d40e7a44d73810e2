"""What of a file was left out or cannot be trusted, by page."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kgbuild.core.batching import runs_of
from kgbuild.documents.readers.pdf.ocr.extra import INSTALL

_MOST_NAMED = 12


@dataclass
class Losses:
    """Each list has a page number for each thing."""

    scans: list[int] = field(default_factory=list)
    garbled: list[int] = field(default_factory=list)
    recognised: list[int] = field(default_factory=list)
    misprinted: list[int] = field(default_factory=list)
    illegible: list[int] = field(default_factory=list)
    damaged: list[int] = field(default_factory=list)
    unknown_characters: list[int] = field(default_factory=list)
    tables: list[int] = field(default_factory=list)
    figures: list[int] = field(default_factory=list)

    def warnings(self) -> list[str]:
        """The gravest first."""
        kinds = [
            (
                self.garbled,
                "page",
                f"left out as garbled, because a font has no map to Unicode{{}}; for OCR, {INSTALL}",
            ),
            (self.scans, "page", f"left out as scanned, with no text layer{{}}; for OCR, {INSTALL}"),
            (
                self.misprinted,
                "page",
                "left out as garbled, because a font has no map to Unicode, and OCR failed too{}",
            ),
            (self.illegible, "page", "with no text layer, on which OCR could make out no text{}"),
            (self.damaged, "page", "left out as corrupt{}"),
            (self.recognised, "page", "read by OCR, which misreads some characters{}"),
            (self.unknown_characters, "character", "of unknown meaning{}"),
            (self.tables, "table", "left out, whose cells could not be made out{}"),
            (self.figures, "figure", "whose labels were left out{}"),
        ]
        return [
            f"it has {len(pages)} {thing}{'s' * (len(pages) > 1)} {what.format(f' ({_listed(pages)})')}"
            for pages, thing, what in kinds
            if pages
        ]


def _listed(pages: Sequence[int]) -> str:
    spans = runs_of(sorted(set(pages)), lambda span, page: page == span[-1] + 1)
    named = ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans[:_MOST_NAMED])
    return f"page{'s' * (len(set(pages)) > 1)} {named}{' and others' * (len(spans) > _MOST_NAMED)}"
