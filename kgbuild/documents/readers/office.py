"""What docx and xlsx files share: both are zip archives of XML parts that point at one another."""

import posixpath
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree
from lxml.etree import _Element as Element

from kgbuild.core.errors import UnreadableFile

MAX_UNPACKED_MB, MAX_XML_DEPTH = 500, 256
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# Office's "Strict Open XML" has the same elements under other namespaces.
_STRICT = {
    b"//purl.oclc.org/ooxml/%s/" % family: b"//schemas.openxmlformats.org/%s/2006/" % family
    for family in (b"wordprocessingml", b"spreadsheetml", b"officeDocument")
}


class Link(NamedTuple):
    kind: str
    part: str


class Package:
    """Only the parts that are asked for are read, so a broken link to a picture does no harm."""

    def __init__(self, data: bytes) -> None:
        if not data:
            raise UnreadableFile("it is empty")
        if data.startswith(OLD_OFFICE_SIGNATURE):
            raise UnreadableFile(
                "it is encrypted, or in the legacy Office format; save a copy as docx or xlsx, with no password"
            )
        self._archive = ZipFile(BytesIO(data))
        unpacked = sum(member.file_size for member in self._archive.infolist())
        if unpacked > MAX_UNPACKED_MB * 1e6:
            raise UnreadableFile(
                f"it unpacks to {unpacked / 1e6:.0f} MB, past the limit of {MAX_UNPACKED_MB} MB; split it"
            )
        self._members = {name.replace("\\", "/").lower(): name for name in self._archive.namelist()}

    def main_part(self) -> str:
        for link in self.links("").values():
            if link.kind == "officeDocument":
                return link.part
        raise UnreadableFile("it is a zip archive with no Office document in it")

    def links(self, part: str) -> dict[str, Link]:
        """By id, the parts that this one points at and that exist."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = {}
        for element in self.xml(listing) if listing in self._members else []:
            target = unquote(element.get("Target", "")).replace("\\", "/").lower()
            target = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
            if target in self._members:
                links[element.get("Id", "")] = Link(element.get("Type", "").rpartition("/")[2], target)
        return links

    def linked(self, part: str, kind: str) -> Element:
        """The part of that kind that this one points at. An empty element, if there is none."""
        found = next((link.part for link in self.links(part).values() if link.kind == kind), None)
        return etree.Element("absent") if found is None else self.xml(found)

    def read(self, part: str) -> bytes:
        data = self._archive.read(self._members[part])
        for strict, usual in _STRICT.items():
            data = data.replace(strict, usual)
        return data

    def xml(self, part: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self.read(part), parser)
        except etree.XMLSyntaxError as error:
            if "depth" in str(error):
                raise UnreadableFile(f"its XML is nested past the limit of {MAX_XML_DEPTH} levels") from error
            raise
