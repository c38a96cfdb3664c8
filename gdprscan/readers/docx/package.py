"""The zip of XML parts that makes up a Word file."""

import io
import posixpath
import zipfile
import zlib
from itertools import count
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from gdprscan.errors import UnreadableError

Element = etree._Element

_MEGABYTE = 1_000_000
MAX_UNPACKED_MB = 500
MAX_XML_MB = 50
MAX_TAGS = 3_000_000
_LINKS = "http://schemas.openxmlformats.org/package/2006/relationships"
_LINK_TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_STRICT_LINK_TYPES = "http://purl.oclc.org/ooxml/officeDocument/relationships"
_DAMAGED = "it is damaged or not a Word file; open it in Word and save it again as .docx"


class Relationship(NamedTuple):
    # The last word of its type, which is the same in the strict and the transitional format.
    kind: str
    part: str


class Package:
    def __init__(self, data: bytes) -> None:
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            if "EncryptedPackage".encode("utf-16-le") in data:
                raise UnreadableError("it needs a password; save a copy without one and check that")
            raise UnreadableError("it is in Word's old .doc format; save it as .docx")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise UnreadableError(_DAMAGED) from error
        self._entries = {_name_of(entry).lower(): entry for entry in self._zip.infolist()}
        if sum(entry.file_size for entry in self._zip.infolist()) > MAX_UNPACKED_MB * _MEGABYTE:
            raise _too_large(f"it unpacks to more than the limit of {MAX_UNPACKED_MB} MB")
        self._trees: dict[str, Element] = {}
        self._added: dict[str, Element] = {}
        self._xml_bytes = self._tags = 0
        self.main = self.related("", "officeDocument") or "word/document.xml"
        root = self.xml(self.main)
        if etree.QName(root).localname != "document":
            raise UnreadableError(_DAMAGED)
        # What the names of Word's own elements and attributes begin with.
        self.w = f"{{{etree.QName(root).namespace}}}"

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._entries

    def _read(self, part: str) -> bytes:
        entry = self._entry(part)
        try:
            with self._zip.open(entry) as file:
                # With a size, zipfile unpacks no more than that, whatever the entry really holds.
                return file.read(entry.file_size + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            raise UnreadableError(_DAMAGED) from error

    def xml(self, part: str) -> Element:
        """The part's root. It is parsed once, so changes to it last."""
        if part.lower() not in self._trees:
            self._xml_bytes += self._entry(part).file_size
            if self._xml_bytes > MAX_XML_MB * _MEGABYTE:
                raise _too_large(f"its text unpacks to more than the limit of {MAX_XML_MB} MB")
            data = self._read(part)
            self._tags += data.count(b"<")
            if self._tags > MAX_TAGS:
                raise _too_large(f"it has more than the limit of {MAX_TAGS:,} XML tags")
            try:
                root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
            except etree.XMLSyntaxError as error:
                raise UnreadableError(_DAMAGED) from error
            # Word forbids a DTD, and text in its entities would go unread.
            if root.getroottree().docinfo.internalDTD is not None:
                raise UnreadableError(_DAMAGED)
            self._trees[part.lower()] = root
        return self._trees[part.lower()]

    def relationships(self, part: str) -> dict[str, Relationship]:
        """The parts that `part` refers to, by id."""
        if _relationships_of(part) not in self:
            return {}
        found = {}
        for link in self.xml(_relationships_of(part)).iterchildren("{*}Relationship"):
            if link.get("TargetMode") != "External":
                target = link.get("Target", "").replace("\\", "/")
                path = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), target))[1:]
                kind = link.get("Type", "").rpartition("/")[2]
                found[link.get("Id", "")] = Relationship(
                    kind, path if path in self else unquote(path)
                )
        return found

    def related(self, part: str, kind: str) -> str | None:
        links = self.relationships(part).values()
        return next((link.part for link in links if link.kind == kind and link.part in self), None)

    def add(self, kind: str, content_type: str, root: Element) -> None:
        """Add a part that the main one refers to."""
        folder = posixpath.dirname(self.main)
        names = (f"{kind}{number or ''}.xml" for number in count())
        name = next(name for name in names if posixpath.join(folder, name) not in self)
        part = posixpath.join(folder, name)
        self._added[part] = root
        types = self.xml("[Content_Types].xml")
        override = etree.QName(etree.QName(types).namespace, "Override")
        etree.SubElement(types, override, PartName=f"/{part}", ContentType=content_type)
        if (links_part := _relationships_of(self.main)) in self:
            links = self.xml(links_part)
        else:
            links = self._added[links_part] = etree.fromstring(f'<Relationships xmlns="{_LINKS}"/>')
        taken = {link.get("Id") for link in links}
        free = next(f"rId{number}" for number in count(1) if f"rId{number}" not in taken)
        base = _STRICT_LINK_TYPES if "purl.oclc.org" in self.w else _LINK_TYPES
        tag = etree.QName(_LINKS, "Relationship")
        etree.SubElement(links, tag, Id=free, Type=f"{base}/{kind}", Target=name)

    def save(self) -> bytes:
        """The file, with whatever was changed in its parsed parts."""
        copy = io.BytesIO()
        names = (_name_of(entry) for entry in self._entries.values() if not entry.is_dir())
        with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as archive:
            for part in (*names, *self._added):
                root = self._added.get(part, self._trees.get(part.lower()))
                if root is None:
                    archive.writestr(part, self._read(part))
                else:
                    archive.writestr(part, etree.tostring(root, encoding="UTF-8", standalone=True))
        return copy.getvalue()

    def _entry(self, part: str) -> zipfile.ZipInfo:
        entry = self._entries.get(part.lower())
        if entry is None or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError(_DAMAGED)
        return entry


def _name_of(entry: zipfile.ZipInfo) -> str:
    # Some Windows exporters name their entries with backslashes.
    return entry.filename.replace("\\", "/").lstrip("/")


def _relationships_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _too_large(cause: str) -> UnreadableError:
    return UnreadableError(f"{cause}; split it into parts")
