"""An old version of a document, as the rules would see it had it been typed like the new one.

A model's score moves a little with a quote mark or a typo, and may cross its threshold. So each old
clause that still says the same takes the new clause's text and scores, and keeps its own place. The
rules then find the same in both versions, except where the words or their surroundings changed.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from gdprscan.gate.pairing import Pairing
from gdprscan.gate.rewording import says_the_same, words_of
from gdprscan.results import Reading

# Another format, or a quote mark, may cut the same words into up to this many sentences.
_LONGEST_RUN = 4


class Alignment(NamedTuple):
    old: Reading
    # The old text of each new clause whose words were edited, by the new clause's index.
    previous_texts: dict[int, str]


class _Text(NamedTuple):
    text: str
    words: str


def align(old: Reading, new: Reading, names: frozenset[str]) -> Alignment:
    pairing = Pairing(_texts(new), _texts(old))
    same = pairing.equal(lambda it: it.text) | pairing.equal(lambda it: it.words)
    successors: dict[int, tuple[int, ...]] = {}
    for whole, parts in _runs(pairing.old, pairing.new):
        successors[whole] = parts
    for whole, (first, *rest) in _runs(pairing.new, pairing.old):
        successors |= {first: (whole,)} | dict.fromkeys(rest, ())
    corrected = pairing.alike(
        lambda it: it.words, lambda now, before: says_the_same(before.text, now.text, names)
    )
    edited = pairing.alike(lambda it: it.words, lambda now, before: True)
    successors |= {before: (now,) for now, before in (same | corrected).items()}

    clauses, scores = [], []
    for index, clause in enumerate(old.clauses):
        if index not in successors:
            clauses.append(clause)
            scores.append(old.scores[index])
        for successor in successors.get(index, ()):
            twin = new.clauses[successor]
            clauses.append(replace(clause, text=twin.text, span=twin.span))
            scores.append(new.scores[successor])
    return Alignment(
        replace(old, clauses=tuple(clauses), scores=tuple(scores)),
        {now: old.clauses[before].text for now, before in (corrected | edited).items()},
    )


def _texts(reading: Reading) -> list[_Text]:
    return [_Text(clause.text, words_of(clause.text)) for clause in reading.clauses]


def _runs(
    wholes: dict[int, _Text], parts: dict[int, _Text]
) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Take out each of `wholes` that has the very words of a run of consecutive `parts`."""
    by_words = {text.words: index for index, text in wholes.items()}
    for first in list(parts):
        for length in range(2, _LONGEST_RUN + 1):
            run = tuple(range(first, first + length))
            if not all(index in parts for index in run):
                break
            whole = by_words.pop(" ".join(parts[index].words for index in run), None)
            if whole is not None:
                del wholes[whole]
                for index in run:
                    del parts[index]
                yield whole, run
                break
