"""A node's codes: those that the user's tables give its name or an alias, or that a person ticked. Never a guess."""

from collections import defaultdict

from kgbuild.core.statements import Code
from kgbuild.store.codes import Basis, CodeEntry, codes_under
from kgbuild.store.store import Store
from kgbuild.store.view import View
from kgbuild.text.code_systems import system_named
from kgbuild.text.name_keys import name_key

_OTHERWISE_WRITTEN = "SELECT DISTINCT written FROM spellings WHERE key = ? AND written != shown"


class Coder:
    """Needs the table `spellings`."""

    def __init__(self, store: Store, view: View) -> None:
        self._store, self._view = store, view

    def codes_of(self, key: str) -> list[Code]:
        """By system, and the most detailed first."""
        if not self._view.codes:
            return []
        chosen = sorted(self._chosen(key), key=lambda entry: (entry.system, -len(entry.code), entry.code))
        unique = {(entry.system, entry.code): entry for entry in chosen}.values()
        return [Code(system=entry.system, code=entry.code, name=entry.name) for entry in unique]

    def rejected(self, key: str) -> set[tuple[str, str]]:
        """Each system and code that a person refused for the node."""
        return {(entry.system, entry.code) for entry in self._entries(key) if entry.basis == Basis.REJECTED}

    def _chosen(self, key: str) -> list[CodeEntry]:
        """In each system a tick comes before the node's own name, and that before its aliases."""
        if not (entries := self._entries(key)):
            return []
        rejected = self.rejected(key)
        types = {kind for (kind,) in self._store.connection.execute("SELECT type FROM spellings WHERE key = ?", (key,))}
        ranked = defaultdict[str, list[tuple[tuple[bool, bool, int], CodeEntry]]](list)
        for entry in entries:
            is_ticked, is_listed = entry.basis == Basis.ACCEPTED, entry.basis in (Basis.NAME, Basis.PART_OF_NAME)
            is_fitting = is_ticked or (is_listed and system_named(entry.system).can_code(types))
            if is_fitting and (entry.system, entry.code) not in rejected:
                ranked[entry.system].append(((not is_ticked, entry.key != key and not is_ticked, entry.basis), entry))
        return [entry for found in ranked.values() for rank, entry in found if rank == min(found)[0]]

    def _entries(self, key: str) -> list[CodeEntry]:
        listed = list(dict.fromkeys([key, *self._view.aliases_of(key)]))
        entries = list(codes_under(self._store, self._view.codes, listed))
        written = self._store.connection.execute(_OTHERWISE_WRITTEN, (key,))
        short_keys = [short for (name,) in written if (short := name_key(name)) not in listed]
        # What was ticked for the node AS says nothing of a name that some document abbreviates so.
        for entry in codes_under(self._store, self._view.codes, short_keys):
            if entry.basis >= Basis.NAME or not entry.key.isascii():
                entries.append(entry)
        return entries
