"""Pairing the items of a new version with those of an old one, each at most once."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from gdprscan.gate.rewording import LONGEST_EDITED

Item = TypeVar("Item")

# An edited item is looked for among this many unpaired neighbours, so that time stays linear.
_NEIGHBOURS = 400
_CANDIDATES = 5
_LEAST_LIKENESS = 60


class Pairing(Generic[Item]):
    """Each step pairs some of what is left, and returns those pairs as {new index: old index}."""

    def __init__(self, new: Sequence[Item], old: Sequence[Item]) -> None:
        self.new = dict(enumerate(new))
        self.old = dict(enumerate(old))

    def equal(self, key: Callable[[Item], Hashable]) -> dict[int, int]:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for index, item in self.old.items():
            waiting[key(item)].append(index)
        pairs = {
            index: queue.popleft()
            for index, item in self.new.items()
            if (queue := waiting.get(key(item)))
        }
        return self._take(pairs)

    def alike(
        self, words: Callable[[Item], str], accept: Callable[[Item, Item], bool]
    ) -> dict[int, int]:
        """Pair each new item with the most similar old one for which `accept(new, old)` holds."""
        indexes = list(self.old)
        texts: list[str | None] = [words(item)[:LONGEST_EDITED] for item in self.old.values()]
        pairs = {}
        for rank, (index, item) in enumerate(self.new.items()):
            start = max(0, min(rank * len(texts) // len(self.new), len(texts)) - _NEIGHBOURS)
            for _, _, offset in process.extract(
                words(item)[:LONGEST_EDITED],
                texts[start : start + 2 * _NEIGHBOURS],
                scorer=fuzz.ratio,
                score_cutoff=_LEAST_LIKENESS,
                limit=_CANDIDATES,
            ):
                if accept(item, self.old[indexes[start + offset]]):
                    pairs[index], texts[start + offset] = indexes[start + offset], None
                    break
        return self._take(pairs)

    def _take(self, pairs: dict[int, int]) -> dict[int, int]:
        for new, old in pairs.items():
            del self.new[new], self.old[old]
        return pairs
