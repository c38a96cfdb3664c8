"""Phrases: runs of words with alternatives and gaps, blind to capitals and punctuation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from gdprscan.document import Span

GAP_WORDS = 12
WORD = re.compile(r"\w+")

_PART = re.compile(r"\s*(?:(\.\.\.|…)|(!?)\(([^()]*)\)(\??)|((?:(?!\.\.\.)[^\s()|…])+))\s*")
_WORD_OR_STEM = re.compile(r"\w+\*?")
_GAP = rf")(?:\W++\w++){{0,{GAP_WORDS}}}?\W++("

# Each alternative is a run of words. A word that ends in * is a stem.
Choice = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Phrase:
    # One alternative of each of these stands in any text that matches.
    required: tuple[Choice, ...]
    pattern: str

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.IGNORECASE)

    def occurs_in(self, text: str) -> bool:
        return self._regex.search(text) is not None

    def spans(self, text: str) -> Iterator[Span]:
        """The matched words, without those that fill a gap."""
        for match in self._regex.finditer(text):
            yield from map(match.span, range(1, self._regex.groups + 1))


@cache
def parse_phrase(source: str) -> Phrase:
    """Raises ValueError, which says what is wrong with `source`."""
    required: list[Choice] = []
    pattern, joint, position = r"\b(", "", 0
    while position < len(source):
        part = _PART.match(source, position)
        if part is None:
            raise ValueError("write alternatives as (one|two words), with no brackets inside")
        position = part.end()
        gap, negated, alternatives, optional, plain = part.groups()
        if plain and not _words(plain):
            continue
        if (gap or negated or optional) and not joint:
            raise ValueError("... and !( ) and ( )? must follow a word")
        if gap:
            pattern, joint = pattern + _GAP, ""
            continue
        choice = tuple(_words(text) for text in (plain or alternatives).split("|"))
        if not all(choice):
            raise ValueError("an alternative is empty; write (word)? for an optional word")
        step = joint + _either(choice)
        if negated:
            pattern += f"(?!{step})"
        elif optional:
            pattern += f"(?:{step})?"
        else:
            pattern += step
            required.append(choice)
        joint = r"\W++"
    if not joint:
        raise ValueError("a phrase must hold a word, and cannot end with ...")
    return Phrase(tuple(required), pattern + ")")


def _words(text: str) -> tuple[str, ...]:
    if re.search(r"(?<!\w)\*|\*\w", text):
        raise ValueError("* can only end a word, as in advertis*")
    return tuple(_WORD_OR_STEM.findall(text.lower()))


def _either(choice: Choice) -> str:
    # Longest first, so that a highlight covers all that it can.
    runs = sorted(choice, key=len, reverse=True)
    return "(?:{})\\b".format("|".join(r"\W++".join(run).replace("*", r"\w*+") for run in runs))
