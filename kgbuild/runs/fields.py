"""Remembering how files are read: the columns of tables and the encoding, by the folder or file that was named."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from kgbuild.store.options import OPTION_OF_FIELD, as_flags
from kgbuild.store.roots import relative_path
from kgbuild.store.store import Store

Choice = dict[str, str | None]
"""By field. None is "forgotten here", which overrides what a folder further out has."""


class RememberedFields:
    def __init__(self, store: Store, folder: Path) -> None:
        self._store, self._folder = store, folder.resolve()
        saved: dict[str, Choice] = store.metadata.get("fields", {})
        self.by_place = {Path(os.path.normpath(self._folder / place)): choice for place, choice in saved.items()}

    def choose(self, places: Iterable[Path], given: Choice, forget: Collection[str]) -> None:
        """What is said of a folder holds for everything in it."""
        choice: Choice = {name: None for name, option in OPTION_OF_FIELD.items() if option in forget}
        choice |= {name: value for name, value in given.items() if value is not None}
        for place in places if choice else ():
            for inner, fields in self.by_place.items():
                if inner.is_relative_to(place):
                    fields.update(choice)
            self.by_place.setdefault(place, {}).update(choice)
        saved = {relative_path(place, self._folder): choice for place, choice in self.by_place.items()}
        self._store.metadata.set("fields", saved)

    def of(self, path: Path) -> Choice:
        choice: Choice = {}
        for place in (path, *path.parents) if self.by_place else ():
            choice = self.by_place.get(place, {}) | choice
        return choice

    def described(self, near: Collection[Path] | None = None) -> list[str]:
        """All, or those that bear on these places."""
        return [
            f"{as_flags(options)} for {place}"
            for place, choice in self.by_place.items()
            if near is None or any(place.is_relative_to(one) or one.is_relative_to(place) for one in near)
            if (options := {OPTION_OF_FIELD[name]: value for name, value in choice.items() if value})
        ]
