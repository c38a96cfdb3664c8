"""A page's columns, in reading order.

Word processors and browsers draw text in the order in which it is read, so that order is kept
unless it plainly zigzags between two columns of prose.
"""

from collections import Counter
from itertools import pairwise

from gdprscan.readers.pdf.furniture import Page
from gdprscan.readers.pdf.lines import Line


def split_columns(page: Page) -> list[list[Line]]:
    lines = _unzip(page)
    starts = [at for at in range(1, len(lines)) if _moves_right(lines[at - 1], lines[at])]
    # A table moves right to the same place in every row; a column does so once.
    visits = Counter(round(lines[at].left / 10) for at in starts)
    cuts = [0]
    for at, end in pairwise([*starts, len(lines)]):
        top = lines[at]
        if visits[round(top.left / 10)] > 1 or lines[at - 1].baseline - top.baseline < 2 * top.size:
            continue
        before = [line for line in lines[max(cuts[-1], at - 40) : at] if line.right < top.left]
        widths = _width(before), _width(lines[at : min(end, at + 10)])
        if min(widths) > 0.2 * (page.box[2] - page.box[0]) and min(widths) > 0.8 * max(widths):
            cuts.append(at)
    return [lines[start:end] for start, end in pairwise([*cuts, len(lines)]) if start < end]


def _moves_right(before: Line, line: Line) -> bool:
    return line.left > before.right and line.baseline < before.baseline + 0.8 * line.size


def _width(lines: list[Line]) -> float:
    return max(line.right for line in lines) - min(line.left for line in lines) if lines else 0


def _unzip(page: Page) -> list[Line]:
    """Reorder two columns that were drawn row by row, as scanners' text layers often are."""
    lines, width = page.lines, page.box[2] - page.box[0]
    crossings = [
        right.left
        for left, right, below in zip(lines, lines[1:], lines[2:], strict=False)
        if _moves_right(left, right)
        and abs(below.left - left.left) < 1
        and 0 < below.baseline - left.baseline < 1.6 * left.size
        and below.text[0].islower()
        and left.right - left.left > 0.25 * width
    ]
    if len(crossings) < 3:
        return lines
    gutter = min(crossings) - 1
    ordered: list[Line] = []
    waiting: list[Line] = []
    for line in lines:
        if line.left < gutter < line.right:
            ordered += waiting
            waiting = []
        (waiting if line.left > gutter else ordered).append(line)
    return ordered + waiting
