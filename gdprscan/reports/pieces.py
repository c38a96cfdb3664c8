"""Cutting a clause into the pieces that a report marks: key words, and words that changed."""

import re
from collections.abc import Iterable
from typing import Literal

from gdprscan.document import Span

Mark = Literal["plain", "key", "removed", "added"]
Piece = tuple[str, Mark]


def key_words(text: str, spans: Iterable[Span]) -> list[Piece]:
    """`text` in pieces, with the spans marked. They may overlap, or reach past either end."""
    merged: list[Span] = []
    for start, end in sorted((max(start, 0), min(end, len(text))) for start, end in spans):
        if start >= end:
            continue
        if merged and not text[merged[-1][1] : start].strip():
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    pieces: list[Piece] = []
    done = 0
    for start, end in merged:
        pieces += [(text[done:start], "plain"), (text[start:end], "key")]
        done = end
    pieces.append((text[done:], "plain"))
    return [piece for piece in pieces if piece[0]]


def word_changes(before: str, after: str) -> tuple[list[Piece], list[Piece]]:
    """Both texts in pieces, with the words that went and the words that came marked."""
    from rapidfuzz.distance import Indel

    old, new = (list(re.finditer(r"\w+|\S", text)) for text in (before, after))
    edits = Indel.editops([word[0] for word in old], [word[0] for word in new])
    removed = (old[edit.src_pos].span() for edit in edits if edit.tag == "delete")
    added = (new[edit.dest_pos].span() for edit in edits if edit.tag == "insert")
    return _as(key_words(before, removed), "removed"), _as(key_words(after, added), "added")


def _as(pieces: list[Piece], mark: Mark) -> list[Piece]:
    return [(text, mark if old == "key" else old) for text, old in pieces]
