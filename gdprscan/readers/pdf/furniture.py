"""Running headers, footers, page numbers and watermarks, which would cut into sentences."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile

from gdprscan.readers.layout import is_statement
from gdprscan.readers.pdf.glyphs import Box
from gdprscan.readers.pdf.lines import Line

_PAGE_NUMBER = re.compile(
    r"[-–—\[(|\s]*(?:page\s*\|?\s*|p\.\s*)?(?:\d{1,4}|[ivx]{1,5})(?:\s*(?:of|/)\s*\d{1,4})?"
    r"(?:\s*\|\s*p ?a ?g ?e)?[-–—\])|\s]*",
    re.IGNORECASE,
)
# The share of a page's height, at each end, in which furniture is looked for.
_MARGIN = 0.16
_MAX_ROWS = 5


@dataclass(slots=True)
class Page:
    box: Box
    lines: list[Line]


def remove_furniture(pages: list[Page]) -> list[list[Line]]:
    """Take the furniture off `pages`, and return one copy of each piece that says something.

    A footer can claim consent as well as the body can, so it is moved rather than lost.
    """
    margins = [[_margin_rows(page, top) for top in (True, False)] for page in pages]
    heights: dict[tuple[int, str], list[float]] = {}
    for number, (page, ends) in enumerate(zip(pages, margins, strict=True)):
        for line in (line for rows in ends for row in rows for line in row):
            heights.setdefault((number, _key([line])), []).append(line.baseline - page.box[1])

    def repeats(line: Line, number: int) -> bool:
        # Two pages away as well, since left and right pages may differ.
        key, height = _key([line]), line.baseline - pages[number].box[1]
        others = (heights.get((number + step, key), ()) for step in (-2, -1, 1, 2))
        return any(abs(other - height) < 2 for found in others for other in found)

    kept: dict[str, list[Line]] = {}
    for number, (page, ends) in enumerate(zip(pages, margins, strict=True)):
        pieces = list(_slanted(page))
        for rows in ends:
            count, widest = 0, 0.0
            for depth, row in enumerate(rows[:_MAX_ROWS], 1):
                numbered = any(_PAGE_NUMBER.fullmatch(line.text) for line in row)
                if not (all(repeats(line, number) for line in row) or (numbered and depth == 1)):
                    break
                # The body begins after the widest space, even if its first line repeats too.
                space = _space_within(rows[:depth], page)
                if space > widest and (space > 1.6 * row[0].size or (numbered and len(row) == 1)):
                    count, widest = depth, space
            pieces.append(sorted((line for row in rows[:count] for line in row), key=_start))
        dropped = {line.start for piece in pieces for line in piece}
        page.lines = [line for line in page.lines if line.start not in dropped]
        for piece in pieces:
            if worded := _worded(piece):
                kept.setdefault(_key(worded), worded)
    _remove_repeated_table_heads(pages)
    return list(kept.values())


def _start(line: Line) -> int:
    return line.start


def _key(lines: list[Line]) -> str:
    return " ".join(re.sub(r"\d+", "#", " ".join(line.text for line in lines)).split())


def _margin_rows(page: Page, top: bool) -> list[list[Line]]:
    """The rows of lines in one margin, from the edge inwards."""
    edge, reach = page.box[1 if top else 3], _MARGIN * (page.box[3] - page.box[1])
    near = [line for line in page.lines if line.upright and abs(line.baseline - edge) < reach]
    return _rows(near, edge)


def _rows(lines: list[Line], edge: float) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: abs(line.baseline - edge)):
        if rows and abs(line.baseline - rows[-1][0].baseline) < 0.5 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def _space_within(rows: list[list[Line]], page: Page) -> float:
    """The distance from the innermost of these rows to the rest of the page."""
    own = {line.start for row in rows for line in row}
    rest = (line for line in page.lines if line.upright and line.start not in own)
    return min((abs(line.baseline - rows[-1][0].baseline) for line in rest), default=math.inf)


def _remove_repeated_table_heads(pages: list[Page]) -> None:
    """Drop the header row that a table repeats at the top of each further page."""
    earlier: list[list[tuple[int, str]]] = []
    for page in pages:
        rows = _rows(page.lines, page.box[1])
        current = [sorted((round(line.left), line.text) for line in row) for row in rows]
        if current and current[0] in earlier:
            at = earlier.index(current[0])
            pairs = zip(current, earlier[at:], strict=False)
            head = rows[: len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))]
            opens_table = not at or len(earlier[at - 1]) == 1
            if opens_table and len(head) <= _MAX_ROWS and any(len(row) > 1 for row in head):
                dropped = {line.start for row in head for line in row}
                page.lines = [line for line in page.lines if line.start not in dropped]
        earlier = current


def _slanted(page: Page) -> Iterator[list[Line]]:
    for upright, lines in groupby(page.lines, key=lambda line: line.upright):
        if not upright:
            yield list(lines)


def _worded(piece: list[Line]) -> list[Line]:
    """The piece without its page number, if it is long enough to be a statement."""
    lines = [line for line in piece if not _PAGE_NUMBER.fullmatch(line.text)]
    return lines if is_statement(_key(lines)) else []
