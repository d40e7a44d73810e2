"""The files that kgbuild wrote in an output folder. It replaces one only while it is as kgbuild left it."""

import errno
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import BinaryIO

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import file_digest, replacing
from kgbuild.core.terminal import say
from kgbuild.store.metadata import Metadata

SUMMARY = "summary.json"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class FileNotWritten(KgbuildError):
    """One file was left as it was. The others can still be written."""


class WrittenFiles:
    def __init__(self, folder: Path, metadata: Metadata) -> None:
        self._folder, self._metadata = folder, metadata
        self._seen: dict[tuple[Path, int, int, int], str] = {}
        # By name, what the file may hold. There are two digests while it is replaced, in case of a kill.
        self._digests: dict[str, list[str]] = metadata.get("file_digests", {})
        # Store format 1 kept only the names. It wrote the summary last, so a file that is newer may be edited.
        self._names = {*metadata.get("files", []), *self._digests}
        if metadata.get("files") and not self._digests and (folder / SUMMARY).exists():
            metadata.set("files_written_by", (folder / SUMMARY).stat().st_mtime_ns)

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def is_intact(self, name: str) -> bool:
        path = self._folder / name
        return path.is_file() and self._digest_of(path) in self._digests.get(name, ())

    def refuse_if_edited(self, name: str) -> None:
        if name in self._digests and (self._folder / name).is_file() and not self.is_intact(name):
            raise _edited(self._folder / name)

    def write(self, name: str, writer: Callable[[BinaryIO], object]) -> None:
        path = self._folder / name
        try:
            path.parent.mkdir(exist_ok=True)
            with replacing(path) as file:
                writer(file)
                file.flush()
                new = file_digest(Path(file.name))
                # Asked last, because a large file takes long enough for someone to save the old one meanwhile.
                old = self._make_way(name, new)
                self._record(name, [*old, new])
            self._record(name, [new])
        except OSError as error:
            if error.errno in _NO_ROOM:
                raise KgbuildError(
                    f"{path} could not be written: {error.strerror}. Make room on that disk and run the command "
                    "again. The store is whole, so nothing will be inferred twice."
                ) from error
            advice = " If it is open in Excel or another program, close it." * isinstance(error, PermissionError)
            raise FileNotWritten(f"{path} could not be written: {error.strerror or error}.{advice}") from error

    def discard(self, name: str) -> None:
        """Delete a file that has nothing more to say, unless someone has worked on it."""
        if self.is_intact(name) and not _lock_of(self._folder / name):
            (self._folder / name).unlink()

    def _make_way(self, name: str, new: str) -> list[str]:
        """The digest of the file that may be replaced, if there is one."""
        path = self._folder / name
        if not path.exists():
            return []
        if lock := _lock_of(path):
            raise FileNotWritten(
                f"{path} is open in Excel or another program, and was not written. "
                f"Close it; if it is closed, delete {lock}."
            )
        old = self._digest_of(path)
        if old == new or old in self._digests.get(name, ()):
            return [old]
        if name in self._digests or name not in self._names:
            raise _edited(path)
        # Copying a folder also changes the times, so this is no reason to fail.
        if path.stat().st_mtime_ns > self._metadata.get("files_written_by", 0):
            spare_names = (path.with_stem(f"{path.stem}.old{number or ''}") for number in count())
            spare = path.rename(next(spare for spare in spare_names if not spare.exists()))
            say(f"Note: {path} may have been edited, so it is kept as {spare.name}.")
        return [old]

    def _digest_of(self, path: Path) -> str:
        """A large file is read once in a command, unless it changes meanwhile."""
        status = path.stat()
        state = path, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        if state not in self._seen:
            self._seen[state] = file_digest(path)
        return self._seen[state]

    def _record(self, name: str, digests: list[str]) -> None:
        self._names.add(name)
        self._digests[name] = digests
        self._metadata.set("file_digests", self._digests)


def _edited(path: Path) -> FileNotWritten:
    return FileNotWritten(
        f"{path} was edited, so it was not overwritten and may be out of date. Move or delete it to get a new one."
    )


def _lock_of(path: Path) -> Path | None:
    """Windows refuses to replace an open file. Elsewhere, Excel and LibreOffice leave one of these beside it."""
    return next(filter(Path.exists, (path.with_name(f"~${path.name}"), path.with_name(f".~lock.{path.name}#"))), None)
