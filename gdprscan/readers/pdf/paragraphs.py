"""Lines joined into paragraphs, items and cells, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from gdprscan.readers.pdf.glyphs import LINE_END_HYPHEN
from gdprscan.readers.pdf.lines import Line

_FINISHED = re.compile(r"[.!?:;][\"'”’)\]\u200b]*$|[;,] (?:and|or|and/or)$")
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


def is_finished(line: Line) -> bool:
    return bool(_FINISHED.search(line.text[-10:]))


def _runs_on(before: Line, line: Line) -> bool:
    """Whether the words alone show that `line` continues a sentence."""
    if line.opens_item or is_finished(before):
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
                self._wrapped[key] += _runs_on(before, line) or (long and not is_finished(before))
        self._usual = {size: pitch for (size, pitch), _ in (+self._wrapped).most_common()[::-1]}

    def is_close(self, before: Line, line: Line) -> bool:
        size, pitch = round(line.size), line.baseline - before.baseline
        key = size, round(pitch)
        return pitch < self._usual.get(size, 1.45 * line.size) + 1.3 or (
            self._wrapped[key] >= max(2, 0.5 * self._seen[key])
        )


def build_paragraphs(columns: list[list[Line]]) -> list[Paragraph]:
    spacing = Spacing(columns)
    paragraphs: list[Paragraph] = []
    previous: list[Paragraph] = []
    for lines in columns:
        stacks = _stack(lines, spacing)
        _find_cells(stacks)
        _find_margins(stacks)
        current = [paragraph for stack in stacks for paragraph in _split(stack)]
        fresh = _carry_over(previous, current)
        paragraphs += fresh
        previous = (previous + fresh)[-_REACH:]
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


def _find_margins(stacks: list[Paragraph]) -> None:
    """Where lines that begin at each place are seen to wrap, or else the furthest that any ran."""
    wraps: dict[tuple[bool, int], list[float]] = {}
    for stack in stacks:
        for before, line in pairwise(stack.lines):
            if _runs_on(before, line):
                wraps.setdefault((stack.cell > 0, round(line.left)), []).append(before.right)
    usual = {key: sorted(rights)[len(rights) // 2] for key, rights in wraps.items()}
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
        # In justified text, the space after "(a)" can look like a tab.
        return False
    if _runs_on(before, line):
        return True
    room = margin - before.right - line.first_word_width
    if line.marker:
        sibling = (first.marker or first.opens_item) and line.left < first.indent - 1
        hanging = sibling and (before is first or line.left < before.left - 1)
        if is_finished(before) or (hanging and before is not first):
            return False
    if before.bold != line.bold and (first.bold if before.bold else is_finished(before)):
        if room > 0 or is_finished(before):
            return False
    if not _same_size(before, line):
        return False
    # Lines that were wrapped by hand end unevenly, so an unfinished one gets more slack.
    return room < (
        line.size if is_finished(before) else max(line.size, 0.12 * (margin - line.left))
    )


def _carry_over(previous: list[Paragraph], current: list[Paragraph]) -> list[Paragraph]:
    """Join what continues from the last column or page, and return the rest."""
    fresh: list[Paragraph] = []
    for at, paragraph in enumerate(current):
        earlier = _cut_short(previous, paragraph, current[:at]) if at < _REACH else None
        if earlier:
            earlier.lines += paragraph.lines
            earlier.margin = paragraph.margin
        else:
            fresh.append(paragraph)
    return fresh


def _cut_short(
    previous: list[Paragraph], paragraph: Paragraph, above: list[Paragraph]
) -> Paragraph | None:
    """The paragraph of the last column or page that `paragraph` continues."""
    line = paragraph.lines[0]
    # Only footnotes, in smaller print, may come between the two parts of a paragraph.
    body = [other for other in previous if other.lines[-1].size > 0.93 * line.size]
    if not body:
        return None
    if body[-1].cell and (paragraph.cell or _runs_on(body[-1].lines[-1], line)):
        over = [other for other in above if other.lines[0].overlaps(line)]
        # A table's header row may be repeated above the rest of a cell.
        if len(over) > 1:
            return None
        for other in reversed(body):
            end = other.lines[-1]
            if other.cell and end.page != line.page and abs(end.left - paragraph.left) < 2:
                full = other.margin - end.right < line.first_word_width and len(other.lines) > 1
                unfinished = full and not (over or is_finished(end) or line.bold or line.marker)
                return other if _runs_on(end, line) or unfinished else None
    if above:
        return None
    last = body[-1]
    end = last.lines[-1]
    if last.cell or end.bold != line.bold or not _same_size(end, line):
        return last if _runs_on(end, line) and _same_size(end, line) else None
    hangs = end is not last.lines[0] and abs(end.left - line.left) < 1 and last.lines[0].opens_item
    if paragraph.cell or (is_finished(end) and not hangs):
        return None
    return last if _continues(last.lines[0], end, line, last.margin) else None
