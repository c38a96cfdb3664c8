"""The lines of a column, piled into stacks: unbroken stretches of prose, or table cells."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high

from gdprscan.readers.pdf.glyphs import LINE_END_HYPHEN
from gdprscan.readers.pdf.lines import Line

_PAUSE = re.compile(r"[.!?:;][\"'”’)\]\u200b]*$|[;,] (?:and|or|and/or)$")
# How many neighbours in drawing order are searched for the rest of a table row. This keeps a page
# of countless scraps linear.
REACH = 16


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


def pauses(line: Line) -> bool:
    return bool(_PAUSE.search(line.text[-10:]))


def runs_on(before: Line, line: Line) -> bool:
    """Whether the words alone show that `line` continues a sentence."""
    if line.opens_item or pauses(before):
        return False
    return before.text[-1] == LINE_END_HYPHEN or (line.text[0].islower() and not line.marker)


def same_size(before: Line, line: Line) -> bool:
    return abs(before.size - line.size) < 0.07 * line.size


class Spacing:
    """Learns from a document which distances between lines lie within a paragraph."""

    def __init__(self, columns: list[list[Line]]) -> None:
        self._seen: Counter[tuple[int, int]] = Counter()
        self._wrapped: Counter[tuple[int, int]] = Counter()
        for before, line in (pair for lines in columns for pair in pairwise(lines)):
            pitch = line.baseline - before.baseline
            if 0.8 < pitch / line.size < 2.6 and same_size(before, line):
                key = round(line.size), round(pitch)
                self._seen[key] += 1
                long = len(before.text) > 50 and not (line.marker or line.opens_item)
                self._wrapped[key] += runs_on(before, line) or (long and not pauses(before))
        common = [key for key, count in self._wrapped.most_common() if count > 1]
        self._usual = dict(reversed(common))
        self._ratio = common[0][1] / common[0][0] if common else 1.45

    def is_close(self, before: Line, line: Line) -> bool:
        size, pitch = round(line.size), line.baseline - before.baseline
        key = size, round(pitch)
        return pitch < self._usual.get(size, self._ratio * line.size) + 1.3 or (
            self._wrapped[key] >= max(2, 0.5 * self._seen[key])
        )


def find_stacks(columns: list[list[Line]]) -> Iterator[list[Paragraph]]:
    """Each column's stacks. One may still hold several paragraphs with no space between them."""
    spacing = Spacing(columns)
    margins: dict[tuple[bool, int], float] = {}
    edges: deque[float] = deque(maxlen=REACH)
    for lines in columns:
        stacks = _stack(lines, spacing)
        _find_cells(stacks)
        _find_edge(stacks, edges)
        _find_margins(stacks, margins)
        yield stacks


def _stack(lines: list[Line], spacing: Spacing) -> list[Paragraph]:
    """Pile up the lines that stand closely under one another."""
    stacks: list[Paragraph] = []
    for line in lines:
        for age, stack in enumerate(reversed(stacks[-REACH:])):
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
            close, goes_on = spacing.is_close(above, line), runs_on(above, line)
            # An older stack is a cell to the left, in a table that was drawn line by line.
            fits = (close and goes_on) if age else (close or (goes_on and pitch < 1.8))
            if fits and (same_size(above, line) or (goes_on and close)):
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
        for other in range(at - 1, max(at - REACH, 0) - 1, -1):
            _, other_top, other_right, other_bottom = boxes[other]
            if other_right < left and other_top < bottom and top < other_bottom:
                stacks[other].cell = stacks[other].cell or 1
                stack.cell = max(stack.cell, stacks[other].cell + 1)
        # A later paragraph of a tall cell may have nothing beside it.
        if at and stacks[at - 1].cell > 1 and abs(boxes[at - 1][0] - left) < 25:
            stack.cell = max(stack.cell, stacks[at - 1].cell)


def _find_edge(stacks: list[Paragraph], earlier: deque[float]) -> None:
    """Where the column begins. One that holds only a list begins where an earlier one did."""
    leftmost = min((line for stack in stacks for line in stack.lines), key=lambda line: line.left)
    edge = leftmost.left
    if leftmost.marker or leftmost.opens_item:
        edge = next((other for other in reversed(earlier) if 0 <= edge - other < 100), edge)
    earlier.append(edge)
    for stack in stacks:
        stack.edge = edge


def _find_margins(stacks: list[Paragraph], usual: dict[tuple[bool, int], float]) -> None:
    """Where lines that begin at each place last wrapped, or else the furthest that any ran."""
    wraps: dict[tuple[bool, int], list[float]] = {}
    for stack in stacks:
        for before, line in pairwise(stack.lines):
            if runs_on(before, line) and (stack.cell or len(before.text) > 30):
                wraps.setdefault((stack.cell > 0, round(line.left)), []).append(before.right)
    usual.update((key, median_high(rights)) for key, rights in wraps.items())
    furthest = max(line.right for stack in stacks for line in stack.lines)
    for stack in stacks:
        own = max(line.right for line in stack.lines)
        left = round(stack.lines[-1].left)
        # The rest of a cell from the last page may have nothing beside it to show the table.
        otherwise = 0 if stack.cell else usual.get((True, left), furthest)
        stack.margin = max(own, usual.get((stack.cell > 0, left), otherwise))
