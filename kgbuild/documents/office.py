"""What docx and xlsx files share: both are zip archives."""

from io import BytesIO
from zipfile import ZipFile

from kgbuild.core.errors import UnreadableFile

MAX_UNPACKED_MB = 500
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def checked_archive(data: bytes) -> BytesIO:
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        raise UnreadableFile(
            "it is encrypted, or in the legacy Office format; save a copy as docx or xlsx, with no password"
        )
    with ZipFile(BytesIO(data)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > MAX_UNPACKED_MB * 1e6:
        raise UnreadableFile(f"it unpacks to {unpacked / 1e6:.0f} MB, past the limit of {MAX_UNPACKED_MB} MB; split it")
    return BytesIO(data)
