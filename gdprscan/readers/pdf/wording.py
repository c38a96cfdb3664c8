"""Paragraphs as blocks: their role, and their text with the typesetting undone."""

import re
from collections import Counter
from collections.abc import Iterator

from gdprscan.document import Block, Role
from gdprscan.readers.blocks import BlockBuilder
from gdprscan.readers.flow import BOLD_HEADING, could_be_heading
from gdprscan.readers.layout import Nesting
from gdprscan.readers.pdf.glyphs import LINE_END_HYPHEN
from gdprscan.readers.pdf.lines import Line
from gdprscan.readers.pdf.spelling import Hyphens, has_broken_ligatures, mend_ligatures
from gdprscan.readers.pdf.stacks import Paragraph

# A line may break without a space after these, and anywhere in an address that fills it.
_TIGHT_END = re.compile(r"(?<=\S)[/—–-]$|^\S{44}[^\s.,;:)]$")
_CLAUSE_NUMBER = re.compile(r"§ ?\d|\w+\.\d")


def build_blocks(paragraphs: list[Paragraph]) -> Iterator[Block]:
    lines = [line for paragraph in paragraphs for line in paragraph.lines]
    texts = [line.text for line in lines]
    hyphens, broken = Hyphens(texts), has_broken_ligatures(texts)
    roles = _Roles(lines)
    builder = BlockBuilder()
    for paragraph in paragraphs:
        role, level = roles.of(paragraph)
        first = paragraph.lines[0]
        skip = first.marker if role == "item" or not any(map(str.isalnum, _marker(first))) else 0
        for line, following in zip(paragraph.lines, [*paragraph.lines[1:], None], strict=True):
            _add_line(builder, line, skip if line is first else 0, broken)
            if line.text[-1] == LINE_END_HYPHEN:
                joint = hyphens.joint(line.text, following.text) if following else "-"
                builder.add(joint, line.start + len(line.text) - 1, line.page)
            elif not _TIGHT_END.search(line.text[-45:]):
                builder.space()
        if block := builder.finish(role, level):
            yield block


def _marker(line: Line) -> str:
    return line.text[: line.marker]


def _add_line(builder: BlockBuilder, line: Line, start: int, broken_ligatures: bool) -> None:
    text = line.text.removesuffix(LINE_END_HYPHEN).replace(LINE_END_HYPHEN, "-")
    for index, letters in mend_ligatures(text) if broken_ligatures else ():
        if index >= start:
            builder.add(text[start:index], line.start + start, line.page)
            for letter in letters:
                builder.add(letter, line.start + index, line.page)
            start = index + 1
    builder.add(text[start:], line.start + start, line.page)


class _Roles:
    """Judges each paragraph, in order, against the style of the document's body."""

    def __init__(self, lines: list[Line]) -> None:
        styles: Counter[tuple[float, bool]] = Counter()
        for line in lines:
            styles[line.size, line.bold] += len(line.text)
        self._size, self._bold = max(styles, key=styles.__getitem__, default=(0.0, False))
        self._larger = sorted({round(size) for size, _ in styles if size > 1.1 * self._size})[::-1]
        self._nesting = Nesting(tolerance=0.7 * self._size)
        self._cell = 0

    def of(self, paragraph: Paragraph) -> tuple[Role, int]:
        if paragraph.cell != self._cell:
            self._cell = paragraph.cell
            self._nesting.close()
        first = paragraph.lines[0]
        marker = _marker(first).strip()
        numbered = any(map(str.isalnum, marker)) and marker not in ("o", "Ø", "ü")
        bulleted = not numbered and bool(marker or first.opens_item)
        if not paragraph.cell and not bulleted and (rank := self._rank(paragraph)):
            self._nesting.close()
            return "heading", rank
        inset = first.left - paragraph.edge
        listed = numbered and (first.opens_item or inset > 5) and not _CLAUSE_NUMBER.match(marker)
        if bulleted or (listed and not paragraph.cell):
            return "item", self._nesting.depth(first.indent - paragraph.edge)
        if paragraph.cell:
            return "cell", paragraph.cell
        if inset < 5:
            self._nesting.close()
        return "paragraph", 0

    def _rank(self, paragraph: Paragraph) -> int:
        lines = paragraph.lines
        if len(lines) > 4:
            return 0
        text = " ".join(line.text for line in lines)
        size = lines[-1].size
        if size > 1.1 * self._size and (could_be_heading(text) or text[-1] not in ".,;:"):
            return min(self._larger.index(round(size)) + 1, BOLD_HEADING - 1)
        bold = not self._bold and all(line.bold for line in lines)
        return BOLD_HEADING if bold and could_be_heading(text) else 0
