"""A copy of a Word file with each faulty clause shaded and explained in a comment."""

import re
from bisect import bisect_left, bisect_right
from copy import deepcopy
from itertools import count, pairwise

from lxml import etree

from gdprscan.readers.docx.package import Element, Package
from gdprscan.readers.docx.stories import Piece, Stories
from gdprscan.reports.annotated_comments import AUTHOR, COLOURS, Note, notes_on
from gdprscan.results import DocumentResult

_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# The schema fixes the order of a run's properties. These come after its shading.
_AFTER_SHADING = frozenset(
    {"fitText", "vertAlign", "rtl", "cs", "em", "lang", "eastAsianLayout", "specVanish", "oMath"}
    | {"rPrChange"}
)


def annotate(data: bytes, result: DocumentResult) -> bytes:
    package = Package(data)
    notes = notes_on(result)
    pieces = [piece for paragraph in Stories(package).paragraphs() for piece in paragraph.pieces]
    cuts = sorted({offset for note in notes for _, span in note.places for offset in span})
    pieces = [part for piece in pieces for part in _cut(piece, cuts, package.w)]
    offsets = [piece.offset for piece in pieces]
    comments = _Comments(package)
    shaded: set[int] = set()
    for note in notes:
        if not note.places:
            comments.add(note, pieces[0], pieces[0])
            continue
        spans = [[bisect_left(offsets, offset) for offset in span] for _, span in note.places]
        first, last = min(start for start, _ in spans), max(end for _, end in spans) - 1
        # The gravest note comes first, and its colour stays.
        for index in set(range(first, last + 1)) - shaded:
            _shade(pieces[index].element, COLOURS[note.severity], package.w)
            shaded.add(index)
        comments.add(note, pieces[first], pieces[last])
    return package.save()


def _cut(piece: Piece, cuts: list[int], w: str) -> list[Piece]:
    """Split the piece's text element wherever a highlight begins or ends inside it."""
    end = piece.offset + len(piece.text)
    inside = cuts[bisect_right(cuts, piece.offset) : bisect_left(cuts, end)]
    if not inside or piece.element.tag != w + "t":
        return [piece]
    parts, element = [], piece.element
    for start, stop in pairwise([piece.offset, *inside, end]):
        if start > piece.offset:
            following = etree.Element(w + "t")
            element.addnext(following)
            element = following
        element.text = text = piece.text[start - piece.offset : stop - piece.offset]
        element.set(_XML_SPACE, "preserve")
        parts.append(piece._replace(offset=start, text=text, element=element))
    return parts


def _own_run(element: Element, w: str) -> Element | None:
    """Give each thing in the element's run a run of its own, and return the element's."""
    run = element.getparent()
    if run is None or run.tag != w + "r":
        return None
    properties = run.find(w + "rPr")
    for child in reversed([child for child in run if child is not properties][1:]):
        run.addnext(sibling := etree.Element(run.tag))
        sibling.extend([child] if properties is None else [deepcopy(properties), child])
    return element.getparent()


def _shade(element: Element, colour: str, w: str) -> None:
    if (run := _own_run(element, w)) is None:
        return
    if (properties := run.find(w + "rPr")) is None:
        run.insert(0, properties := etree.Element(w + "rPr"))
    for old in properties.findall(w + "shd"):
        properties.remove(old)
    shading = etree.Element(
        w + "shd", {w + "val": "clear", w + "color": "auto", w + "fill": colour}
    )
    for later in properties.iterchildren("{*}*"):
        if etree.QName(later).localname in _AFTER_SHADING or not later.tag.startswith(w):
            later.addprevious(shading)
            return
    properties.append(shading)


class _Comments:
    """Adds comments after those that the file already has."""

    def __init__(self, package: Package) -> None:
        self._w = w = package.w
        self._body = package.xml(package.main)
        if part := package.related(package.main, "comments"):
            self._root = package.xml(part)
        else:
            self._root = etree.Element(w + "comments", nsmap={"w": w[1:-1]})
            package.add("comments", _COMMENTS_TYPE, self._root)
        # Comments share their numbers with bookmarks and tracked changes.
        marks = (
            each.get(w + "id", "")
            for root in (self._body, self._root)
            for each in root.iter(w + "*")
        )
        self._ids = count(max((int(mark) for mark in marks if mark.isdecimal()), default=0) + 1)

    def add(self, note: Note, first: Piece, last: Piece) -> None:
        w = self._w
        identity = {w + "id": str(next(self._ids))}
        comment = etree.SubElement(self._root, w + "comment", {**identity, w + "author": AUTHOR})
        for index, text in enumerate((note.title, *note.paragraphs)):
            run = etree.SubElement(etree.SubElement(comment, w + "p"), w + "r")
            if not index:
                etree.SubElement(etree.SubElement(run, w + "rPr"), w + "b")
            etree.SubElement(run, w + "t").text = _NOT_XML.sub("\ufffd", text)
        start, end = self._in_body(first), self._in_body(last)
        reference = etree.Element(w + "r")
        etree.SubElement(reference, w + "commentReference", identity)
        start.addprevious(etree.Element(w + "commentRangeStart", identity))
        end.addnext(reference)
        end.addnext(etree.Element(w + "commentRangeEnd", identity))

    def _in_body(self, piece: Piece) -> Element:
        """The piece's run. Word allows no comment in a text box or header, so theirs go nearby."""
        w = self._w
        place = piece.element if piece.host is None else piece.host
        for element in (place, *place.iterancestors()):
            if (run := _own_run(element, w)) is not None:
                return run
        paragraph = next(self._body.iter(w + "p"), None)
        if paragraph is None:
            self._body[-1].insert(0, paragraph := etree.Element(w + "p"))
        return etree.SubElement(paragraph, w + "r")
