"""Gathers runs of text into blocks, and keeps each character tied to its place in the source."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter

from gdprscan.document import Anchor, Block, Role

# Soft hyphens, zero-width characters, direction marks and variation selectors.
_INVISIBLE = (
    "\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u206f\ufe00-\ufe0f\ufeff"
)
_LIGATURES = "\ufb00-\ufb06"
_PIECE = re.compile(
    rf"(?P<words>[^\s{_INVISIBLE}{_LIGATURES}]++(?:\s[^\s{_INVISIBLE}{_LIGATURES}]++)*+)"
    rf"|(?P<space>\s+)|(?P<ligature>[{_LIGATURES}])"
)
_UNUSUAL = re.compile(rf"[\s{_INVISIBLE}{_LIGATURES}](?<! )|  ")
_SPACE = re.compile(r"\s")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")


class BlockBuilder:
    """Folds white space, drops invisible characters and expands ligatures.

    Control characters become U+FFFD, so that they count as garbled and cannot reach a terminal.
    """

    def __init__(self) -> None:
        self._reset()

    def _reset(self) -> None:
        self._parts: list[str] = []
        self._anchors: list[Anchor] = []
        self._length = 0
        self._spaced = False

    def __len__(self) -> int:
        return self._length

    def add(self, text: str, source: int, page: int | None = None) -> None:
        """Append a run whose first character stands at offset `source`."""
        if text.isascii() and text.isprintable():
            plain = "  " not in text
        else:
            text = _CONTROL.sub("\ufffd", text)
            plain = not _UNUSUAL.search(text)
        if plain:
            lead = text.startswith(" ")
            self._spaced |= lead
            if words := text.strip(" "):
                self._append(words, source + lead, page)
                self._spaced = text[-1] == " "
            return
        for piece in _PIECE.finditer(text):
            if piece.lastgroup == "words":
                self._append(_SPACE.sub(" ", piece[0]), source + piece.start(), page)
            elif piece.lastgroup == "space":
                self._spaced = True
            else:
                for letter in unicodedata.normalize("NFKC", piece[0]):
                    self._append(letter, source + piece.start(), page)

    def add_block(self, block: Block, start: int = 0) -> None:
        """Append a finished block's text from `start` on, with its positions."""
        for text, source, page in _runs(block.text, block.anchors, start, len(block.text)):
            self.add(text, source, page)

    def space(self) -> None:
        """Put a word break before whatever comes next."""
        self._spaced = True

    def finish(self, role: Role, level: int = 0) -> Block | None:
        """Return the block, or None if it has no text, and start the next."""
        if not self._length:
            return None
        block = Block("".join(self._parts), role, tuple(self._anchors), level)
        self._reset()
        return block

    def _append(self, text: str, source: int, page: int | None) -> None:
        if self._spaced and self._length:
            self._parts.append(" ")
            self._length += 1
        self._spaced = False
        last = self._anchors[-1] if self._anchors else None
        if not last or last.source - last.offset != source - self._length or last.page != page:
            self._anchors.append(Anchor(self._length, source, page))
        self._parts.append(text)
        self._length += len(text)


def relocate(block: Block, anchors: Sequence[Anchor]) -> Block:
    """Point a block that was read from a quoted string at the file. `anchors` place the string."""
    moved = []
    ends = [*(anchor.offset for anchor in block.anchors[1:]), len(block.text)]
    for (offset, inner, _), end in zip(block.anchors, ends, strict=True):
        for outer in _between(anchors, inner, inner + end - offset):
            moved.append(Anchor(offset + outer.offset - inner, outer.source))
    return Block(block.text, block.role, tuple(moved), block.level)


def _between(anchors: Sequence[Anchor], start: int, end: int) -> list[Anchor]:
    """The anchors that place the offsets from `start` to `end`, the first moved up to `start`."""
    first = bisect_right(anchors, start, key=itemgetter(0))
    last = bisect_right(anchors, end - 1, key=itemgetter(0))
    offset, source, page = anchors[first - 1]
    return [Anchor(start, source + start - offset, page), *anchors[first:last]]


def _runs(
    text: str, anchors: Sequence[Anchor], start: int, end: int
) -> list[tuple[str, int, int | None]]:
    inside = _between(anchors, start, end)
    ends = [*(anchor.offset for anchor in inside[1:]), end]
    return [(text[a.offset : stop], a.source, a.page) for a, stop in zip(inside, ends, strict=True)]
