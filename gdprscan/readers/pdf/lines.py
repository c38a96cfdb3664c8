"""A page's words, gathered into lines. Cells or columns side by side give a line each."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from gdprscan.markers import BULLETS, NUMBER
from gdprscan.readers.pdf.glyphs import Box, Glyphs, Word

# Stands in for a character that is not to be read, so that the others keep their numbers.
SKIPPED = "\u200b"

# Symbol fonts give their bullets private-use code points, or none.
_BULLET = re.compile(rf"[{BULLETS}]\s*|[\ue000-\uf8ff\ufffd](?:\s+|$)|[\uf0a7\uf0b7]")
# Dashes and numbers also begin ordinary lines, so the layout decides whether they begin an item.
_LABEL = re.compile(rf"[-–—*](?:\s+|$)|{NUMBER.pattern}")
# Word's second-level bullet is a letter, and only the tab after it tells.
_LABEL_IF_TABBED = re.compile(r"(?:[o§Øü]|\d{1,2})(?:\s+|$)")
_NOTE_MARK = re.compile(r'(?<=[a-z][a-z.,;:)”"])(?:\r\n)?(\d{1,2})(?!\S)')
_LETTER_SPACED = re.compile(r"(?:\S\s+){5,}\S")


@dataclass(slots=True)
class Line:
    page: int
    # `text` runs in step with the page's characters from `start` on.
    start: int
    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    upright: bool
    first_word_width: float
    # How many characters its list marker takes, and where the text after that begins.
    marker: int
    indent: float
    # It surely begins an item: it has a bullet, or a tab after its number.
    opens_item: bool

    def overlaps(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right


def find_lines(glyphs: Glyphs, paths: list[Box], page: int) -> list[Line]:
    lines = [_line(words, glyphs, page) for words in _cut_rows(glyphs)]
    _mark_drawn_bullets(lines, paths)
    return lines


def _cut_rows(glyphs: Glyphs) -> Iterator[list[Word]]:
    """Cut each row at the gaps that are very wide, or that end where other lines begin."""
    rows = [(row, [0, *_wide_gaps(row, glyphs.text), len(row)]) for row in _rows(glyphs.words())]
    lefts = Counter(round(row[at].left) for row, gaps in rows for at in gaps[:-1])
    rights = Counter(round(row[at - 1].right) for row, gaps in rows for at in gaps[1:])
    for row, gaps in rows:
        start = 0
        for at, following in pairwise(gaps[1:]):
            word, before = row[at], row[at - 1]
            ems = (word.left - before.right) / _height(word)
            aligned = lefts[round(word.left)] >= (2 if ems > 1.2 else 3)
            # Justifying a narrow line of two words pushes the second far to the right.
            pushed = (
                following == at + 1
                and rights[round(word.right)] > max(2, lefts[round(word.left)])
                and glyphs.text[word.start : word.end].islower()
            )
            labelled = at == start + 1 and _is_marker(before, glyphs)
            if (aligned or ems > 2.5) and not (pushed or labelled):
                yield row[start:at]
                start = at
        yield row[start:]


def _height(word: Word) -> float:
    return max(word.bottom - word.top, 1.0)


def _rows(words: list[Word]) -> Iterator[list[Word]]:
    """Runs of words that follow each other rightwards at one height."""
    start = 0
    for at, (before, word) in enumerate(pairwise(words), 1):
        if word.left < before.left or (
            word.top != before.top
            and min(word.bottom, before.bottom) - max(word.top, before.top)
            < 0.4 * min(_height(word), _height(before))
        ):
            yield words[start:at]
            start = at
    if words:
        yield words[start:]


def _wide_gaps(row: list[Word], text: str) -> Iterator[int]:
    """The words with more room before them than this row's spaces take, even if justified."""
    gaps = [word.left - before.right for before, word in pairwise(row)]
    em = _height(row[-1])
    if not gaps or max(gaps) < 0.4 * em:
        return
    if len(gaps) > 1 and max(gaps) - min(gaps) < 0.1 * em:
        return
    usual = sorted(gaps)[(len(gaps) - 1) // 2]
    for at, gap in enumerate(gaps, 1):
        typed = text[row[at - 1].end : row[at].start] == "  "
        if gap > max(1.5 if typed else 0.4, min(1.5 * usual / em, 1.5)) * em:
            yield at


def _is_marker(word: Word, glyphs: Glyphs) -> bool:
    text = glyphs.text[word.start : word.end]
    return any(pattern.fullmatch(text) for pattern in (_BULLET, _LABEL, _LABEL_IF_TABBED))


def _line(words: list[Word], glyphs: Glyphs, page: int) -> Line:
    first, last = words[0], words[-1]
    text = glyphs.text[first.start : last.end]
    after = words[min(1, len(words) - 1)]
    space = words[2].left - after.right if len(words) > 2 else 0.0
    tabbed = after.left - first.right > max(0.4 * _height(after), 1.5 * space)
    bullet = _BULLET.match(text)
    marker = bullet or _LABEL.match(text) or (_LABEL_IF_TABBED.match(text) if tabbed else None)
    body = words[1:] if marker and after.start == first.start + marker.end() else words
    body = body or words
    longest = max(body[:6], key=lambda word: word.end - word.start)
    baseline, size, upright = glyphs.style(longest.start)
    samples = (last.start, body[0].start, body[len(body) // 2].start)
    return Line(
        page=page,
        start=first.start,
        text=_skip_noise(text, words, glyphs, size),
        left=first.left,
        right=last.right,
        baseline=baseline,
        size=size,
        bold=all(map(glyphs.is_bold, samples)),
        upright=upright,
        first_word_width=first.right - first.left,
        marker=marker.end() if marker else 0,
        indent=body[0].left,
        opens_item=bool(bullet or (marker and tabbed)),
    )


def _skip_noise(text: str, words: list[Word], glyphs: Glyphs, size: float) -> str:
    """Blank out footnote marks, and the spaces that PDFium sees inside words."""
    origin = words[0].start
    skips = [
        match.span()
        for match in _NOTE_MARK.finditer(text)
        if glyphs.style(origin + match.start(1)).size < 0.8 * size
    ]
    spaced = _LETTER_SPACED.fullmatch(text)
    if spaced or "\r" in text:
        gaps = [word.left - before.right for before, word in pairwise(words)]
        tight = (sorted(gaps)[len(gaps) // 2] if spaced else 0) + 0.12 * size
        skips += [
            (before.end - origin, word.start - origin)
            for (before, word), gap in zip(pairwise(words), gaps, strict=True)
            if gap < tight and (spaced or glyphs.text[before.end] == "\r")
        ]
    if not skips:
        return text
    characters = list(text)
    for start, end in skips:
        characters[start:end] = SKIPPED * (end - start)
    return "".join(characters)


def _mark_drawn_bullets(lines: list[Line], paths: list[Box]) -> None:
    """Browsers draw a bullet as a small shape, not as a character."""
    dots = sorted(
        ((top + bottom) / 2, left, right)
        for left, top, right, bottom in paths
        if 1.5 < right - left < 9 and abs((right - left) - (bottom - top)) < 1
    )
    if not dots:
        return
    for line in lines:
        low = bisect_left(dots, (line.baseline - 0.65 * line.size,))
        high = bisect_right(dots, (line.baseline - 0.1 * line.size,))
        for _, left, right in dots[low : min(high, low + 20)]:
            if 0 < line.left - right < 1.5 * line.size:
                line.indent, line.left, line.marker, line.opens_item = line.left, left, 0, True
                break
