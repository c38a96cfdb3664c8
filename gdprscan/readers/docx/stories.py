"""Walks a Word file's text in reading order, as if every tracked change were accepted."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gdprscan.document import Gap
from gdprscan.markers import is_finished
from gdprscan.readers.docx.package import Element, Package
from gdprscan.readers.docx.styles import Format, Styles

_CHARACTERS = {"tab": " ", "ptab": " ", "sym": " ", "noBreakHyphen": "-", "cr": "\n", "br": "\n"}
_NOT_READ = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "rt"})
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_EMBEDDED = "it is another file inside this one; "


class Piece(NamedTuple):
    """A stretch of text. Its offset counts the characters of all the pieces before it."""

    offset: int
    text: str
    bold: bool
    element: Element
    # For text outside the body, the place in the body that brings it in.
    host: Element | None


@dataclass(slots=True)
class Paragraph:
    format: Format = field(default_factory=Format)
    pieces: list[Piece] = field(default_factory=list)
    # Its column in a table, from 1. Zero outside tables.
    cell: int = 0
    # It stands in a header or footer.
    running: bool = False


class Stories:
    """The body, with each footnote and text box after its paragraph, then headers and footers."""

    def __init__(self, package: Package) -> None:
        self.styles = Styles(package)
        self.gaps: list[Gap] = []
        self._package = package
        self._links = package.relationships(package.main)
        self._notes = {
            (kind, note.get(package.w + "id")): note
            for kind in _NOTES.values()
            if (part := package.related(package.main, f"{kind}s"))
            for note in package.xml(part).iterchildren(package.w + kind)
        }
        self._asides: deque[tuple[Element, Element]] = deque()
        self._host: Element | None = None
        self._offset = 0
        self._diagrams: set[str] = set()

    def paragraphs(self) -> Iterator[Paragraph]:
        body = self._package.xml(self._package.main)
        for paragraph in self._story(body):
            yield paragraph
            # An aside waits for the end of a table, list or sentence, so as not to break it up.
            in_prose = not paragraph.cell and paragraph.format.numbering == "0"
            if self._asides and in_prose and is_finished(paragraph.pieces[-1].text):
                yield from self._read_asides()
        yield from self._read_asides()
        references = body.iter("{*}headerReference", "{*}footerReference")
        for part in dict.fromkeys(filter(None, (self._target(link, "id") for link in references))):
            self._asides.append((self._package.xml(part), body))
        for paragraph in self._read_asides():
            paragraph.running = True
            yield paragraph

    def _read_asides(self) -> Iterator[Paragraph]:
        while self._asides:
            story, self._host = self._asides.popleft()
            yield from self._story(story)
        self._host = None

    def _story(self, root: Element) -> Iterator[Paragraph]:
        pieces: list[Piece] = []
        for element, cell in self._blocks(root, 0):
            properties = self.styles.child(element, "pPr")
            format_ = self.styles.of_paragraph(properties)
            self._collect(element, format_, format_.bold, pieces)
            # Without its mark, a paragraph runs into the next.
            if pieces and (cell or not self._is_deleted(self.styles.child(properties, "rPr"))):
                yield Paragraph(format_, pieces, cell)
                pieces = []
        if pieces:
            yield Paragraph(pieces=pieces)

    def _blocks(self, parent: Element, cell: int) -> Iterator[tuple[Element, int]]:
        for name, child in _children(parent):
            if name == "p":
                yield child, cell
            elif name == "altChunk":
                self._add_gap("open this file in Word and save it again")
            elif name != "tr":
                yield from self._blocks(child, cell)
            elif not self._is_deleted(self.styles.child(child, "trPr")):
                for column, box in enumerate(self._cells(child), 1):
                    yield from self._blocks(box, column)

    def _cells(self, parent: Element) -> Iterator[Element]:
        for name, child in _children(parent):
            if name != "tc":
                yield from self._cells(child)
            elif self.styles.child(self.styles.child(child, "tcPr"), "cellDel") is None:
                yield child

    def _collect(self, parent: Element, format_: Format, bold: bool, pieces: list[Piece]) -> None:
        w = self._package.w
        for name, child in _children(parent):
            if name == "t" or name in _CHARACTERS:
                text = (child.text or "").replace("\n", " ") if name == "t" else _CHARACTERS[name]
                if name == "br" and child.get(w + "type") in ("page", "column"):
                    text = " "
                if text:
                    pieces.append(Piece(self._offset, text, bold, child, self._host))
                    self._offset += len(text)
            elif name == "r":
                properties = self.styles.child(child, "rPr")
                if not self.styles.switch(properties, "vanish"):
                    self._collect(child, format_, self.styles.is_bold(properties, format_), pieces)
            elif name == "txbxContent":
                self._put_aside(child, parent)
            elif name in _NOTES:
                self._put_aside(self._notes.pop((_NOTES[name], child.get(w + "id")), None), child)
            elif name == "relIds" and (part := self._target(child, "dm")):
                if part not in self._diagrams:
                    self._diagrams.add(part)
                    self._put_aside(self._package.xml(part), child)
            elif name == "OLEObject" and child.get("ProgID", "").startswith(("Word.", "Acro")):
                self._add_gap("save it as a file of its own and check that")
            else:
                self._collect(child, format_, bold, pieces)

    def _put_aside(self, story: Element | None, place: Element) -> None:
        if story is not None:
            self._asides.append((story, place if self._host is None else self._host))

    def _add_gap(self, remedy: str) -> None:
        self.gaps.append(Gap(f"embedded file {len(self.gaps) + 1}", _EMBEDDED + remedy))

    def _is_deleted(self, properties: Element | None) -> bool:
        return any(self.styles.child(properties, name) is not None for name in ("del", "moveFrom"))

    def _target(self, element: Element, attribute: str) -> str | None:
        """The part that the relationship named in an attribute leads to."""
        ids = (str(value) for name, value in element.items() if str(name).endswith("}" + attribute))
        link = self._links.get(next(ids, ""))
        return link.part if link and link.part in self._package else None


def _children(parent: Element) -> Iterator[tuple[str, Element]]:
    for child in parent.iterchildren("{*}*"):
        name = child.tag.rpartition("}")[2]
        if name == "AlternateContent":
            # Word stores a text box twice, the second time for older programs.
            yield from ((name, choice) for choice in list(child)[:1])
        elif name not in _NOT_READ:
            yield name, child
