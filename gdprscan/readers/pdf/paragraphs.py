"""Lines joined into paragraphs, items and cells, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high

from gdprscan.markers import dangles, is_finished
from gdprscan.readers.pdf.glyphs import LINE_END_HYPHEN
from gdprscan.readers.pdf.lines import Line

_PAUSE = re.compile(r"[.!?:;][\"'”’)\]\u200b]*$|[;,] (?:and|or|and/or)$")
_ABBREVIATION = re.compile(r"\b(?:[A-Z][a-z]{0,3}|[a-zA-Z]\.[a-zA-Z]|etc)\.$")
# How many neighbours in drawing order are searched for the rest of a table row. This keeps a page
# of countless scraps linear.
_REACH = 16


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]
    # Its column in a table, from 1. Zero outside tables.
    cell: int = 0
    # Where its column begins, and how far right its lines could have run.
    edge: float = 0
    margin: float = 0

    @property
    def left(self) -> float:
        return min(line.left for line in self.lines[:3])


def _pauses(line: Line) -> bool:
    return bool(_PAUSE.search(line.text[-10:]))


def _runs_on(before: Line, line: Line) -> bool:
    """Whether the words alone show that `line` continues a sentence."""
    if line.opens_item or _pauses(before):
        return False
    return before.text[-1] == LINE_END_HYPHEN or (line.text[0].islower() and not line.marker)


def _same_size(before: Line, line: Line) -> bool:
    return abs(before.size - line.size) < 0.07 * line.size


class Spacing:
    """Learns from a document which distances between lines lie within a paragraph."""

    def __init__(self, columns: list[list[Line]]) -> None:
        self._seen: Counter[tuple[int, int]] = Counter()
        self._wrapped: Counter[tuple[int, int]] = Counter()
        for before, line in (pair for lines in columns for pair in pairwise(lines)):
            pitch = line.baseline - before.baseline
            if 0.8 < pitch / line.size < 2.6 and _same_size(before, line):
                key = round(line.size), round(pitch)
                self._seen[key] += 1
                long = len(before.text) > 50 and not (line.marker or line.opens_item)
                self._wrapped[key] += _runs_on(before, line) or (long and not _pauses(before))
        common = [key for key, count in self._wrapped.most_common() if count > 1]
        self._usual = dict(reversed(common))
        self._ratio = common[0][1] / common[0][0] if common else 1.45

    def is_close(self, before: Line, line: Line) -> bool:
        size, pitch = round(line.size), line.baseline - before.baseline
        key = size, round(pitch)
        return pitch < self._usual.get(size, self._ratio * line.size) + 1.3 or (
            self._wrapped[key] >= max(2, 0.5 * self._seen[key])
        )


def build_paragraphs(columns: list[list[Line]]) -> list[Paragraph]:
    spacing = Spacing(columns)
    paragraphs: list[Paragraph] = []
    margins: dict[tuple[bool, int], float] = {}
    for lines in columns:
        stacks = _stack(lines, spacing)
        _find_cells(stacks)
        _find_margins(stacks, margins)
        current = [paragraph for stack in stacks for paragraph in _split(stack)]
        paragraphs += _carry_over(paragraphs[-_REACH:], current)
    return paragraphs


def _stack(lines: list[Line], spacing: Spacing) -> list[Paragraph]:
    """Pile up the lines that stand closely under one another."""
    stacks: list[Paragraph] = []
    for line in lines:
        for age, stack in enumerate(reversed(stacks[-_REACH:])):
            above = stack.lines[-1]
            pitch = (line.baseline - above.baseline) / line.size
            hangs = not age and above.marker == len(above.text) and abs(pitch) < 0.5
            if hangs and above.right < line.left:
                above.opens_item, above.indent, above.size = True, line.left, line.size
                above.bold = line.bold
                stack.lines.append(line)
                break
            if not (0.6 < pitch < 2.6 and _beneath(above, line)):
                continue
            close, runs_on = spacing.is_close(above, line), _runs_on(above, line)
            # An older stack is a cell to the left, in a table that was drawn line by line.
            fits = (close and runs_on) if age else (close or (runs_on and pitch < 1.8))
            if fits and (_same_size(above, line) or (runs_on and close)):
                stack.lines.append(line)
                break
        else:
            stacks.append(Paragraph([line]))
    return stacks


def _beneath(above: Line, line: Line) -> bool:
    # A short last line may end left of where an indented first line begins.
    return line.overlaps(above) or 0 < above.left - line.left < 4 * line.size


def _find_cells(stacks: list[Paragraph]) -> None:
    """Number the stacks that stand side by side."""
    boxes = [
        (
            min(line.left for line in stack.lines),
            stack.lines[0].baseline - 0.8 * stack.lines[0].size,
            max(line.right for line in stack.lines),
            stack.lines[-1].baseline + 0.2 * stack.lines[-1].size,
        )
        for stack in stacks
    ]
    for at, (left, top, _, bottom) in enumerate(boxes):
        stack = stacks[at]
        for other in range(at - 1, max(at - _REACH, 0) - 1, -1):
            _, other_top, other_right, other_bottom = boxes[other]
            if other_right < left and other_top < bottom and top < other_bottom:
                stacks[other].cell = stacks[other].cell or 1
                stack.cell = max(stack.cell, stacks[other].cell + 1)
        # A later paragraph of a tall cell may have nothing beside it.
        if at and stacks[at - 1].cell > 1 and abs(boxes[at - 1][0] - left) < 25:
            stack.cell = max(stack.cell, stacks[at - 1].cell)


def _find_margins(stacks: list[Paragraph], usual: dict[tuple[bool, int], float]) -> None:
    """Where lines that begin at each place last wrapped, or else the furthest that any ran."""
    wraps: dict[tuple[bool, int], list[float]] = {}
    for stack in stacks:
        for before, line in pairwise(stack.lines):
            if _runs_on(before, line) and (stack.cell or len(before.text) > 30):
                wraps.setdefault((stack.cell > 0, round(line.left)), []).append(before.right)
    usual.update((key, median_high(rights)) for key, rights in wraps.items())
    furthest = max(line.right for stack in stacks for line in stack.lines)
    edge = min(stack.left for stack in stacks)
    for stack in stacks:
        stack.edge = edge
        own = max(line.right for line in stack.lines)
        key = stack.cell > 0, round(stack.lines[-1].left)
        stack.margin = max(own, usual.get(key, 0 if stack.cell else furthest))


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
    if _runs_on(before, line):
        return room < 0.5 * (margin - before.left) or before.text[-1] == LINE_END_HYPHEN
    # A number may begin a line by chance, in a sentence that counts off "(a) this; (b) that".
    if line.marker and (
        is_finished(before.text)
        or (_shape(first) == _shape(line) and (_pauses(before) or line.left < before.left - 1))
    ):
        return False
    heading_ends = first.bold and before.bold and not line.bold and (room > 0 or line.marker > 0)
    if heading_ends or not _same_size(before, line):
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
    for at, paragraph in enumerate(current[:_REACH]):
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
    return fresh + current[_REACH:]


def _cut_cell(body: list[Paragraph], paragraph: Paragraph, in_new_row: bool) -> Paragraph | None:
    """The cell at the foot of the last page that `paragraph` continues."""
    line = paragraph.lines[0]
    for cell in reversed(body):
        end = cell.lines[-1]
        if cell.cell and end.page != line.page and abs(end.left - paragraph.left) < 2:
            full = cell.margin - end.right < line.first_word_width and not _pauses(end)
            cut = full and cell.cell > 1 and not (in_new_row or line.marker or line.opens_item)
            return cell if cut or _runs_on(end, line) or dangles(end.text) else None
    return None


def _is_cut(last: Paragraph, paragraph: Paragraph) -> bool:
    first, end, line = last.lines[0], last.lines[-1], paragraph.lines[0]
    if not _same_size(end, line):
        return False
    if last.cell or paragraph.cell or end.bold != line.bold:
        return _runs_on(end, line)
    # After a full stop, only an item's hanging indent shows that the paragraph goes on.
    hangs = first.opens_item and abs(first.indent - line.left) < 1
    if is_finished(end.text) and not (hangs or _ABBREVIATION.search(end.text)):
        return False
    return _continues(first, end, line, last.margin)
