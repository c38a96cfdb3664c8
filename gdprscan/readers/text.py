"""Plain text, hard-wrapped or with one paragraph a line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gdprscan.markers import BULLET, NUMBER, is_finished
from gdprscan.readers.flow import Flow
from gdprscan.readers.lines import Line, Row, split_lines, table_at

_RULE = re.compile(r"([-=~^*_#+\"'`.─━═])\1{2,}+")
_HASHES = re.compile(r"(#{1,6}) +")
# Of several bullets in a row, the last is the item's own.
_BULLET = re.compile(rf"({BULLET.pattern}|o\s{{2,}}|o\t){{1,9}}")
_INLINE_NUMBER = re.compile(r"(?:[,;:]| and| or) \((?:[a-z\d]|[ivx]+)\) ")
# No editor wraps wider than this, so a longer line that ends a sentence also ends its paragraph.
_WIDEST_WRAP = 132


def parse(text: str, flow: Flow, source: int = 0) -> None:
    read_lines(split_lines(text, source), flow)


def read_lines(lines: Sequence[Line], flow: Flow, wrapped: bool = False) -> None:
    """Rebuild tables, paragraphs, items and headings. If `wrapped`, line ends mean nothing."""
    prose: list[Line] = []
    tables: dict[int, list[Row]] = {}
    index = 0
    while index < len(lines):
        line = lines[index]
        if line.text and not (prose and prose[-1].text) and (table := table_at(lines, index)):
            tables[len(prose)], index = table
            prose.append(Line("", line.source, 0))
        else:
            prose.append(line)
            index += 1
    _read_prose(prose, tables, flow, 0 if wrapped else _wrap_width(prose))


def _read_table(rows: list[Row], flow: Flow) -> None:
    flow.open("table")
    for row in rows:
        flow.open("tr")
        for cell in row:
            flow.open("td")
            _read_prose(cell, {}, flow, 0)
            flow.close("td")
        flow.close("tr")
    flow.close("table")


def _read_prose(lines: list[Line], tables: dict[int, list[Row]], flow: Flow, width: int) -> None:
    underlines: list[str] = []
    # The indents of the open lists.
    lists: list[int] = []
    in_paragraph = False
    for index, (text, source, indent) in enumerate(lines):
        if index in tables:
            _read_table(tables[index], flow)
        if not text or _RULE.fullmatch(text):
            in_paragraph = False
            continue
        if in_paragraph and _continues(lines, index, width, bool(lists)):
            flow.space()
            flow.text(text, source)
            continue
        flow.end_block()
        in_paragraph = False
        if bullet := _BULLET.match(text):
            indent += bullet.start(1)
        while lists and (indent < lists[-1] or (indent == lists[-1] and not bullet)):
            lists.pop()
            flow.close("ul")
        below = lines[index + 1].text if index + 1 < len(lines) else ""
        if hashes := _HASHES.match(text):
            _heading(flow, len(hashes[1]), text[hashes.end() :], source + hashes.end())
        elif _RULE.fullmatch(below) and not bullet and (len(text) < 100 or len(below) > 90):
            if below[0] not in underlines:
                underlines.append(below[0])
            _heading(flow, min(underlines.index(below[0]) + 1, 6), text, source)
        else:
            if bullet and (not lists or indent > lists[-1]):
                lists.append(indent)
                flow.open("ul")
            if bullet:
                flow.open("li")
            skipped = bullet.end() if bullet else 0
            flow.text(text[skipped:], source + skipped)
            in_paragraph = True
    flow.end_block()
    for _ in lists:
        flow.close("ul")


def _heading(flow: Flow, rank: int, text: str, source: int) -> None:
    flow.open(f"h{rank}")
    flow.text(text, source)
    flow.close(f"h{rank}")


def _wrap_width(lines: Sequence[Line]) -> int:
    """The length of a full line, among those that another line follows directly."""
    lengths = sorted(
        line.indent + len(line.text) for line, below in pairwise(lines) if line.text and below.text
    )
    return max(lengths[len(lengths) * 4 // 5] if lengths else 0, 36)


def _continues(lines: list[Line], index: int, width: int, in_list: bool) -> bool:
    """Whether only the margin broke the text above line `index`. A `width` of 0 says it did."""
    previous, line = lines[index - 1 : index + 1]
    above, text = previous.text, line.text
    first_word = text.partition(" ")[0]
    is_full = previous.indent + len(above) + 1 + len(first_word) > 0.85 * width
    stops = is_finished(above) or above.endswith((":", ";", "; and", "; or"))
    if _HASHES.match(text):
        return False
    if _BULLET.match(text):
        # A dash inside a sentence can fall at the start of a line.
        return text[0] in "-–—" and is_full and not stops and not in_list
    if NUMBER.match(text):
        # So can "(b)", or the number in "see section 4.2".
        if is_full and text[0] == "(" and _enumerates_inline(lines, index):
            return True
        return is_full and not stops and not NUMBER.match(above) and above[-1] != ","
    if not width:
        return line.indent <= previous.indent or bool(_BULLET.match(above) or NUMBER.match(above))
    if stops:
        return is_full and width <= _WIDEST_WRAP
    is_lower = first_word.islower() and (above[0].isupper() or line.indent > previous.indent)
    return is_full or is_lower


def _enumerates_inline(lines: list[Line], index: int) -> bool:
    """Whether the lines around `index` have (a), (b) and the like in the middle of a line."""
    for step in (-1, 1):
        for other in range(index, index + 6 * step, step):
            if not 0 <= other < len(lines) or not lines[other].text:
                break
            if _INLINE_NUMBER.search(lines[other].text):
                return True
    return False
