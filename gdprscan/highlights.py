"""Chooses the words that carry a finding, from the model's attention and the rule's matches."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from math import ceil

from gdprscan.document import Span

WORD = re.compile(r"\w+(?:['’-]\w+)*")
# Attention adds this share of the clause's words, up to a number that a reader takes in at once.
_SHARE, _MOST = 0.2, 8


def highlight(
    text: str, weights: Sequence[tuple[Span, float]], matched: Iterable[Span]
) -> tuple[Span, ...]:
    words = [match.span() for match in WORD.finditer(text)]
    starts = [start for start, _ in words]
    attention: dict[Span, float] = {}
    for (start, end), weight in weights:
        index = bisect_right(starts, end - 1) - 1
        if index >= 0 and start < words[index][1]:
            attention[words[index]] = max(attention.get(words[index], 0), weight)
    count = min(ceil(len(words) * _SHARE), _MOST)
    attended = sorted(attention, key=attention.__getitem__, reverse=True)[:count]
    return join_spans(text, [*matched, *attended])


def join_spans(text: str, spans: Iterable[Span]) -> tuple[Span, ...]:
    """Spans that overlap or stand side by side become one."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip():
            joined[-1] = (joined[-1][0], max(joined[-1][1], end))
        else:
            joined.append((start, end))
    return tuple(joined)
