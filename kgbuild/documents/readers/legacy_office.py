"""Old Word and Excel files, WPS's own, and RTF. LibreOffice converts them to docx or xlsx."""

import os
import shutil
import signal
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from kgbuild.core.errors import UnreadableFile
from kgbuild.documents.readers.office import OLD_OFFICE_SIGNATURE

MODERN_SUFFIXES = {".doc": "docx", ".wps": "docx", ".rtf": "docx", ".xls": "xlsx", ".et": "xlsx"}
MAX_SECONDS = 180

# By how a file starts. Left to choose for itself, LibreOffice reads a damaged file as plain text.
_FILTERS = {
    "docx": {OLD_OFFICE_SIGNATURE: "MS Word 97", b"{\\rtf": "Rich Text Format", b"<?xml": "MS Word 2003 XML"},
    "xlsx": {OLD_OFFICE_SIGNATURE: "MS Excel 97", b"<?xml": "MS Excel 2003 XML Orcus"},
}
_PROGRAMS = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.com",
)
# A document must not run its macros, nor fetch the pictures and files that it links to.
_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
</item></oor:items>"""
_one_at_a_time = Lock()


def libreoffice() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def modernised(data: bytes, suffix: str) -> bytes:
    """The file as docx or xlsx."""
    modern = MODERN_SUFFIXES[suffix]
    if not data or data.startswith(b"PK"):  # It only has an old suffix.
        return data
    start = data[:100].removeprefix(b"\xef\xbb\xbf").lstrip()
    unreadable = UnreadableFile(
        f"it is encrypted, corrupt, or no legacy {suffix} file; open it, and save it as {modern}"
    )
    import_filter = next((name for opening, name in _FILTERS[modern].items() if start.startswith(opening)), None)
    if import_filter is None:
        raise unreadable
    if (program := libreoffice()) is None:
        raise UnreadableFile(
            f"the legacy {suffix} format is read through LibreOffice, which is not installed; get it from "
            f"libreoffice.org (on Debian: apt-get install libreoffice-writer libreoffice-calc), or save it as {modern}"
        )
    with TemporaryDirectory(prefix="kgbuild-") as folder, _one_at_a_time:
        source = Path(folder, f"file{suffix}")
        source.write_bytes(data)
        profile = f"-env:UserInstallation={Path(_profile(os.getpid()).name).as_uri()}"
        options = ["--headless", "--norestore", f"--infilter={import_filter}", "--convert-to", modern]
        _run([program, profile, *options, "--outdir", folder, str(source)], modern)
        if not (converted := source.with_suffix(f".{modern}")).exists():
            raise unreadable
        return converted.read_bytes()


@cache
def _profile(process: int) -> "TemporaryDirectory[str]":
    """Settings of our own, as the user may have LibreOffice open. They are slow to make, so a process keeps them."""
    profile = TemporaryDirectory(prefix="kgbuild-libreoffice-", ignore_cleanup_errors=True)
    Path(profile.name, "user").mkdir()
    Path(profile.name, "user/registrymodifications.xcu").write_text(_SETTINGS)
    return profile


def _run(command: list[str], modern: str) -> None:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True) as process:
        try:
            process.wait(MAX_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise UnreadableFile(
                f"LibreOffice did not convert it within the limit of {MAX_SECONDS} seconds; save it as {modern}"
            ) from error
        finally:
            # The program that we started is only a launcher, so its whole group must end.
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()
