"""The lines of plain text, and the tables that are drawn with them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

_GRID_RULE = re.compile(r"\+[-=:+]{3,}\+|\|[-=:| ]{3,}\|")
_COLUMN_RULE = re.compile(r"[-=]{2,}(?: +[-=]{2,})+")
_ANY_RULE = re.compile(r"[-=][-= ]{3,}")
_LONGEST_HEADER = 6


class Line(NamedTuple):
    """A line without its indent, and the offset of its first visible character."""

    text: str
    source: int
    indent: int


# Each cell is a list of lines.
Row = list[list[Line]]


def split_lines(text: str, source: int = 0) -> list[Line]:
    lines = []
    for line in text.splitlines(keepends=True):
        lines.append(_trimmed(line, source))
        source += len(line)
    return lines


def _trimmed(text: str, source: int) -> Line:
    indent = len(text) - len(text.lstrip())
    return Line(text.strip(), source + indent, indent)


def table_at(lines: Sequence[Line], start: int) -> tuple[list[Row], int] | None:
    """The rows of the table that begins at line `start`, and the index of the line after it."""
    if _is_barred(lines[start].text):
        return _grid(lines, start)
    for index in range(start, min(start + _LONGEST_HEADER, len(lines))):
        if not lines[index].text:
            break
        if _COLUMN_RULE.fullmatch(lines[index].text):
            is_framed = bool(_ANY_RULE.fullmatch(lines[start].text))
            return (
                _aligned(lines, start, index, is_framed)
                if is_framed or index == start + 1
                else None
            )
    return None


def _is_barred(text: str) -> bool:
    return (text[:1] == "|" == text[-1:] and len(text) > 2) or bool(_GRID_RULE.fullmatch(text))


def _grid(lines: Sequence[Line], start: int) -> tuple[list[Row], int]:
    """A table with bars between its columns. In a frame of +---+, a row may take many lines."""
    is_framed = lines[start].text[0] == "+"
    rows: list[Row] = [[]]
    end = start
    while end < len(lines) and _is_barred(lines[end].text):
        text, source, _ = lines[end]
        is_rule = _GRID_RULE.fullmatch(text) and text.strip("| ")
        if is_rule or not is_framed:
            rows.append([])
        if not is_rule:
            cells = re.finditer(r"[^|]+", text)
            _extend(rows[-1], (_trimmed(cell[0], source + cell.start()) for cell in cells))
        end += 1
    return rows, end


def _aligned(
    lines: Sequence[Line], start: int, rule: int, is_framed: bool
) -> tuple[list[Row], int]:
    """A table whose columns are marked by runs of dashes, as pandoc and reStructuredText have."""
    edges = [lines[rule].indent + gap.end() for gap in re.finditer(" +", lines[rule].text)]
    end = rule + 1
    while end < len(lines):
        line, above = lines[end], lines[end - 1]
        if not line.text and (not is_framed or _ANY_RULE.fullmatch(above.text)):
            break
        if not above.text and _crosses(line, edges[0]):
            break
        end += 1
    # Where blank lines part the rows, a cell's text may wrap.
    wraps = is_framed and lines[rule].text[0] == "-"
    wraps = wraps and (rule > start or not all(line.text for line in lines[rule:end]))
    rows: list[Row] = [[]]
    for line in lines[start:end]:
        is_text = line.text and not _ANY_RULE.fullmatch(line.text)
        if not is_text or (not wraps and line.indent < edges[0]):
            rows.append([])
        if is_text:
            _extend(rows[-1], _cut(line, edges))
    return rows, end


def _crosses(line: Line, edge: int) -> bool:
    return edge > line.indent and bool(
        line.text[edge - line.indent - 1 : edge - line.indent].strip()
    )


def _cut(line: Line, edges: Sequence[int]) -> Iterator[Line]:
    text = " " * line.indent + line.text
    cuts = [0]
    for edge in edges:
        if edge >= len(text):
            break
        # Wide characters shift a line against the rule; never cut a word in two.
        cuts.append(max(text.rfind(" ", cuts[-1], edge + 1), cuts[-1]))
    for left, right in pairwise([*cuts, len(text)]):
        yield _trimmed(text[left:right], line.source - line.indent + left)


def _extend(row: Row, pieces: Iterable[Line]) -> None:
    for column, piece in enumerate(pieces):
        if column == len(row):
            row.append([])
        row[column].append(piece)
