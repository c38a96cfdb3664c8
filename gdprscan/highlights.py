"""Chooses the words that carry a finding, from the model's attention and the rule's matches."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from math import ceil

from gdprscan.document import Span

WORD = re.compile(r"\w+(?:['’-]\w+)*")
# A few words, which a reader takes in at a glance.
_SHARE, _FEWEST, _MOST = 0.12, 2, 6
_MATCH_BONUS = 2
# They draw attention in any sentence, and tell a reader nothing.
_FILLERS = frozenset(
    "a an and are at be for in is it of on or our that the this to us we with you your".split()
)


def highlight(
    text: str, weights: Sequence[tuple[Span, float]], matched: Sequence[Span]
) -> tuple[Span, ...]:
    """The weightiest words, where one that the rule matched counts double."""
    if not weights:
        return tuple(matched)
    words = [match.span() for match in WORD.finditer(text)]
    starts = [start for start, _ in words]
    merit: dict[Span, float] = {}
    for (start, end), weight in weights:
        index = bisect_right(starts, end - 1) - 1
        if index < 0 or start >= words[index][1] or text[slice(*words[index])].lower() in _FILLERS:
            continue
        if any(first < end and start < last for first, last in matched):
            weight *= _MATCH_BONUS
        merit[words[index]] = max(merit.get(words[index], 0), weight)
    count = min(max(ceil(len(words) * _SHARE), _FEWEST), _MOST)
    return join_spans(text, sorted(merit, key=merit.__getitem__, reverse=True)[:count])


def join_spans(text: str, spans: Iterable[Span]) -> tuple[Span, ...]:
    """Spans that overlap or stand side by side become one."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip():
            joined[-1] = (joined[-1][0], max(joined[-1][1], end))
        else:
            joined.append((start, end))
    return tuple(joined)
