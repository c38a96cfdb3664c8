"""Stacks of lines, cut into paragraphs and joined across columns and pages."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gdprscan.markers import dangles, is_finished
from gdprscan.readers.pdf.glyphs import LINE_END_HYPHEN
from gdprscan.readers.pdf.lines import Line
from gdprscan.readers.pdf.stacks import REACH, Paragraph, find_stacks, pauses, runs_on, same_size

_ABBREVIATION = re.compile(r"\b(?:[A-Z][a-z]{0,3}|[a-zA-Z]\.[a-zA-Z]|etc)\.$")


def build_paragraphs(columns: list[list[Line]]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for stacks in find_stacks(columns):
        current = [paragraph for stack in stacks for paragraph in _split(stack)]
        paragraphs += _carry_over(paragraphs[-REACH:], current)
    return paragraphs


def _split(stack: Paragraph) -> Iterator[Paragraph]:
    """Cut a stack where an item begins, the style changes or a line was ended early."""
    lines = [stack.lines[0]]
    for before, line in pairwise(stack.lines):
        if not _continues(lines[0], before, line, stack.margin):
            yield Paragraph(lines, stack.cell, stack.edge, stack.margin)
            lines = []
        lines.append(line)
    yield Paragraph(lines, stack.cell, stack.edge, stack.margin)


def _continues(first: Line, before: Line, line: Line, margin: float) -> bool:
    if before is first and before.marker == len(before.text):
        return True
    if line.opens_item:
        return False
    room = margin - before.right - line.first_word_width
    if runs_on(before, line):
        return room < 0.5 * (margin - before.left) or before.text[-1] == LINE_END_HYPHEN
    # A number may begin a line by chance, in a sentence that counts off "(a) this; (b) that".
    if line.marker:
        indented = line.size < line.left - before.indent < 6 * line.size
        outdented = line.left < before.indent - 1
        sibling = _shape(first) == _shape(line) and (outdented or pauses(before))
        if is_finished(before.text) or indented or sibling:
            return False
    heading_ends = first.bold and before.bold and not line.bold and (room > 0 or line.marker > 0)
    if heading_ends or not same_size(before, line):
        return False
    if is_finished(before.text):
        return room < line.size and before.bold == line.bold
    return room < 2 * line.size


def _shape(line: Line) -> str:
    """What the markers of one list have in common."""
    return re.sub(r"[a-z]+", "a", re.sub(r"\d+", "1", line.text[: line.marker].strip()))


def _carry_over(previous: list[Paragraph], current: list[Paragraph]) -> list[Paragraph]:
    """Join what continues from the last column or page, and return the rest."""
    fresh: list[Paragraph] = []
    for at, paragraph in enumerate(current[:REACH]):
        line = paragraph.lines[0]
        # Only footnotes, in smaller print, may come between the two parts of a paragraph.
        body = [other for other in previous if other.lines[-1].size > 0.93 * line.size]
        earlier = None
        if body and not any(other.lines[0].overlaps(line) for other in current[:at]):
            if body[-1].cell:
                earlier = _cut_cell(body, paragraph, in_new_row=bool(fresh))
            if not (earlier or at) and _is_cut(body[-1], paragraph):
                earlier = body[-1]
        if earlier:
            earlier.lines += paragraph.lines
            earlier.margin = paragraph.margin
        else:
            fresh.append(paragraph)
    return fresh + current[REACH:]


def _cut_cell(body: list[Paragraph], paragraph: Paragraph, in_new_row: bool) -> Paragraph | None:
    """The cell at the foot of the last page that `paragraph` continues."""
    line = paragraph.lines[0]
    for cell in reversed(body):
        end = cell.lines[-1]
        if cell.cell and end.page != line.page and abs(end.left - paragraph.left) < 2:
            full = cell.margin - end.right < line.first_word_width and not pauses(end)
            cut = full and cell.cell > 1 and not (in_new_row or line.marker or line.opens_item)
            return cell if cut or runs_on(end, line) or dangles(end.text) else None
    return None


def _is_cut(last: Paragraph, paragraph: Paragraph) -> bool:
    first, end, line = last.lines[0], last.lines[-1], paragraph.lines[0]
    if not same_size(end, line):
        return False
    if last.cell or paragraph.cell or end.bold != line.bold:
        return runs_on(end, line)
    # After a full stop, only an item's hanging indent shows that the paragraph goes on.
    hangs = first.opens_item and abs(first.indent - line.left) < 1
    if is_finished(end.text) and not (hangs or _ABBREVIATION.search(end.text)):
        return False
    return _continues(first, end, line, last.margin)
