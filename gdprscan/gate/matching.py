"""Which of today's findings were there before, at a git ref, in another file or in a baseline."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from gdprscan.gate.pairing import Pairing
from gdprscan.gate.rewording import says_the_same, words_of
from gdprscan.results import RANK, Finding, Severity


class Entry(NamedTuple):
    """What identifies a finding. It has no line number, so moving a clause changes nothing."""

    rule: str
    severity: Severity
    text: str
    # Empty for a finding about a whole document, which is known by its rule alone.
    words: str
    # These two only tell copies of one clause apart.
    suppressed: bool = False
    surroundings: Hashable = None


class Match(NamedTuple):
    earlier: int
    # False where the earlier finding has become worse: it is neither known nor fixed.
    known: bool


def entry_for(finding: Finding) -> Entry:
    words = words_of(finding.text) if finding.scope == "clause" else ""
    return Entry(finding.rule, finding.gravity, finding.text, words)


def match(now: Sequence[Entry], before: Sequence[Entry], names: frozenset[str]) -> dict[int, Match]:
    """Match by index. Each earlier entry vouches for one finding, so an extra copy is new."""
    by_rule: defaultdict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, entries in enumerate((now, before)):
        for index, entry in enumerate(entries):
            by_rule[entry.rule][side].append(index)
    matches = {}
    for new, old in by_rule.values():
        # With the gravest first on both sides, a milder copy cannot use up a graver one's entry.
        new.sort(key=lambda index: -RANK[now[index].severity])
        old.sort(key=lambda index: -RANK[before[index].severity])
        pairing = Pairing([now[index] for index in new], [before[index] for index in old])
        same, changed = _pair(pairing, names)
        for at, earlier in (same | changed).items():
            rose = RANK[now[new[at]].severity] > RANK[before[old[earlier]].severity]
            matches[new[at]] = Match(old[earlier], at in same and not rose)
    return matches


def reworded_from(now: Entry, before: Entry) -> str | None:
    return before.text if before.words != now.words else None


def _pair(pairing: Pairing[Entry], names: frozenset[str]) -> tuple[dict[int, int], dict[int, int]]:
    same = (
        pairing.equal(lambda it: (it.words, it.severity, it.suppressed, it.surroundings))
        | pairing.equal(lambda it: (it.words, it.severity, it.suppressed))
        | pairing.equal(lambda it: (it.words, it.severity))
        | pairing.equal(lambda it: it.words)
        | pairing.alike(
            lambda it: it.words,
            lambda new, old: says_the_same(old.text, new.text, names, may_shrink=True),
        )
    )
    return same, pairing.alike(lambda it: it.words, lambda new, old: True)
