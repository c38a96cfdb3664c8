"""Which clauses of one document meet a condition.

Each test narrows a set of clause indexes, cheapest test first, so a pattern runs only on the
clauses that the labels and the word index have left.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from gdprscan.document import Span
from gdprscan.results import Reading
from gdprscan.rules.phrases import WORD, Phrase, parse_phrase
from gdprscan.rules.regions import Regions
from gdprscan.rules.schema import Condition
from gdprscan.rules.tokens import TokenPattern

NEARBY_CLAUSES = 2

Indexes = Set[int]
_NONE: Indexes = frozenset()


class WordIndex:
    """The clauses that each word stands in."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._clauses: defaultdict[str, set[int]] = defaultdict(set)
        for index, text in enumerate(texts):
            for word in WORD.findall(text.lower()):
                self._clauses[word].add(index)
        self._sorted_words = sorted(self._clauses)

    def narrow(self, phrase: Phrase, among: Indexes) -> Indexes:
        """The clauses that hold the words which `phrase` needs, in any order."""
        for choice in phrase.required:
            found: set[int] = set()
            for run in choice:
                holding = among
                for word in run:
                    holding = holding & self._holding(word)
                found.update(holding)
            if not (among := found):
                break
        return among

    def _holding(self, word: str) -> Indexes:
        if word.endswith("*") and word not in self._clauses:
            words, stem = self._sorted_words, word[:-1]
            with_stem = words[bisect_left(words, stem) : bisect_left(words, stem + "\U0010ffff")]
            self._clauses[word] = set().union(*map(self._clauses.__getitem__, with_stem))
        return self._clauses.get(word, _NONE)


class Matching:
    """Caches are keyed by a condition's identity, since the rules outlive every reading."""

    def __init__(self, reading: Reading, token_patterns: dict[int, TokenPattern]) -> None:
        self.reading = reading
        self.texts = [clause.text for clause in reading.clauses]
        self.everything: Indexes = frozenset(range(len(self.texts)))
        self.regions = Regions(reading)
        self._token_patterns = token_patterns
        self._labelled: dict[tuple[str, float], Indexes] = {}
        self._anywhere: dict[int, bool] = {}

    def select(self, condition: Condition, among: Indexes) -> Indexes:
        """Those of `among` that meet `condition`."""
        if not among or (condition.kind and self.reading.kind not in condition.kind):
            return _NONE
        if condition.label:
            thresholds = self.reading.thresholds
            among = _union(
                among & self._reaching(name, thresholds[name]) for name in condition.label
            )
        for name, least in condition.score.items():
            among = among & self._reaching(name, least)
        if condition.role:
            blocks, clauses = self.reading.document.blocks, self.reading.clauses
            among = {at for at in among if blocks[clauses[at].block].role in condition.role}
        if among and condition.phrase:
            among = self._with_phrase(condition.phrase, among)
        if among and condition.heading:
            among = self._under_heading(condition.heading, among)
        for part in (*condition.named, *condition.all_of):
            among = self.select(part, among)
        if condition.any_of:
            among = self._meeting_any(condition.any_of, among)
        if condition.tokens:
            among = {index for index in among if self._token_spans(condition, index)}
        if condition.none_of:
            among = among - self._meeting_any(condition.none_of, among)
        for part in condition.nearby:
            hits = self.select(part, _union(map(self._around, among)))
            among = {index for index in among if not hits.isdisjoint(self._around(index))}
        if among and not all(map(self.holds_anywhere, condition.anywhere)):
            return _NONE
        return among

    def grounds(self, condition: Condition, index: int) -> Iterator[Condition]:
        """The parts of a condition, which the clause meets, that speak of the clause itself."""
        yield condition
        met = [part for part in condition.any_of if self.select(part, {index})]
        for part in (*condition.named, *condition.all_of, *met):
            yield from self.grounds(part, index)

    def spans(self, condition: Condition, index: int) -> Iterator[Span]:
        """What the condition's own patterns match in the clause."""
        for phrase in condition.phrase:
            yield from parse_phrase(phrase).spans(self.texts[index])
        if condition.tokens:
            yield from self._token_spans(condition, index)

    @cached_property
    def _words(self) -> WordIndex:
        return WordIndex(self.texts)

    @cached_property
    def _scored(self) -> list[int]:
        return [index for index, scores in enumerate(self.reading.scores) if scores]

    def _reaching(self, label: str, least: float) -> Indexes:
        if (label, least) not in self._labelled:
            scores = self.reading.scores
            self._labelled[label, least] = {
                index for index in self._scored if scores[index].get(label, -1.0) >= least
            }
        return self._labelled[label, least]

    def _meeting_any(self, conditions: Sequence[Condition], among: Indexes) -> Indexes:
        found: set[int] = set()
        for condition in conditions:
            found.update(self.select(condition, among - found if found else among))
        return found

    def _with_phrase(self, sources: Sequence[str], among: Indexes) -> Indexes:
        found: set[int] = set()
        for phrase in map(parse_phrase, sources):
            likely = self._words.narrow(phrase, among)
            found.update([index for index in likely - found if phrase.occurs_in(self.texts[index])])
        return found

    def _under_heading(self, sources: Sequence[str], among: Indexes) -> Indexes:
        clauses, phrases = self.reading.clauses, [parse_phrase(source) for source in sources]
        headings = {heading for index in among for heading in clauses[index].headings}
        hits = {text for text in headings if any(phrase.occurs_in(text) for phrase in phrases)}
        return {index for index in among if not hits.isdisjoint(clauses[index].headings)}

    def _token_spans(self, condition: Condition, index: int) -> list[Span]:
        if id(condition) not in self._token_patterns:
            self._token_patterns[id(condition)] = TokenPattern(condition.tokens)
        return self._token_patterns[id(condition)].spans(self.texts[index])

    def _around(self, index: int) -> Indexes:
        return self.everything & set(range(index - NEARBY_CLAUSES, index + NEARBY_CLAUSES + 1))

    def holds_anywhere(self, condition: Condition) -> bool:
        """Whether some clause that speaks to readers in the EU meets `condition`."""
        if condition.model_fields_set == {"any_of"}:
            return any(map(self.holds_anywhere, condition.any_of))
        if id(condition) not in self._anywhere:
            found = self.select(condition, self.everything)
            self._anywhere[id(condition)] = not all(map(self.regions.is_non_eu, found))
        return self._anywhere[id(condition)]


def _union(sets: Iterator[Indexes]) -> Indexes:
    return set[int]().union(*sets)
