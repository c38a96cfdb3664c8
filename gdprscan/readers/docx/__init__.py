"""Reads a Word file."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from gdprscan.document import Block, Document, Role
from gdprscan.errors import UnreadableError
from gdprscan.readers.blocks import BlockBuilder
from gdprscan.readers.docx.package import Package
from gdprscan.readers.docx.stories import Paragraph, Stories
from gdprscan.readers.flow import BOLD_HEADING, could_be_heading
from gdprscan.readers.layout import Nesting, is_statement


def read(path: str, data: bytes, sha256: str) -> Document:
    package = Package(data)
    stories = Stories(package)
    blocks = tuple(_blocks(stories))
    if not blocks and not stories.gaps and package.related(package.main, "image"):
        raise UnreadableError("it holds only pictures; run them through OCR and check the text")
    properties = package.related("", "core-properties")
    title = package.xml(properties).findtext("{*}title", "").strip() if properties else ""
    return Document(path, "docx", sha256, blocks, title or None, gaps=tuple(stories.gaps))


def _blocks(stories: Stories) -> Iterator[Block]:
    nesting = Nesting(tolerance=100)
    running: set[str] = set()
    for paragraph in stories.paragraphs():
        marker = stories.styles.marker(paragraph.format)
        for block, bold in _lines(paragraph):
            if paragraph.running:
                if is_statement(block.text) and block.text not in running:
                    running.add(block.text)
                    yield block
                continue
            role: Role = "cell" if paragraph.cell else "paragraph"
            level = paragraph.cell
            may_head = not paragraph.cell and (not marker or (marker.numbered and not marker.level))
            # Contracts often set whole numbered clauses in a heading style.
            if paragraph.format.heading and (could_be_heading(block.text) or not marker):
                role, level = "heading", min(paragraph.format.heading, BOLD_HEADING)
            elif bold and may_head and could_be_heading(block.text):
                role, level = "heading", BOLD_HEADING
            elif marker:
                # Authors nest lists by indent or by level, so both count.
                role, level = "item", nesting.depth(marker.indent + 200 * marker.level)
            if role == "heading":
                nesting.close()
            marker = None
            yield replace(block, role=role, level=level)


def _lines(paragraph: Paragraph) -> Iterator[tuple[Block, bool]]:
    """The text between line breaks, and whether all its words are bold."""
    builder = BlockBuilder()
    for _, group in groupby(paragraph.pieces, key=lambda piece: piece.text == "\n"):
        bold = True
        for piece in group:
            builder.add(piece.text, piece.offset)
            bold = bold and (piece.bold or not any(map(str.isalpha, piece.text)))
        if block := builder.finish("paragraph"):
            yield block, bold
