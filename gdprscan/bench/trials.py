"""Runs the scanner over a test set, and pairs what it says with the labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gdprscan.bench.scoring import Outcome
from gdprscan.document import Location, Source
from gdprscan.labelled.corpus import Mark
from gdprscan.labelled.examples import Example
from gdprscan.labels import FAULTS
from gdprscan.results import DocumentResult
from gdprscan.scanner import Scanner

# Other rules stand beside these rules' findings, or judge a whole document.
FAULT_RULES = {
    "implied-consent": "implied",
    "default-on-consent": "default_on",
    "blanket-consent": "blanket",
    "consent-to-changes": "changes",
    "bundled-consent": "bundled",
    "conditional-consent": "conditional",
    "withdrawal-barrier": "barrier",
}


@dataclass(frozen=True)
class Sentences:
    """Each sentence is checked as a document of its own, with its kind given."""

    name: str
    examples: Sequence[Example]

    def sources(self) -> list[Source]:
        return [Source("sentence.txt", row.text.encode(), row.kind) for row in self.examples]

    def outcomes(self, scanner: Scanner) -> list[Outcome]:
        outcomes = []
        for row, result in zip(self.examples, scanner.scan_all(self.sources()), strict=True):
            if not row.non_eu:
                outcomes.append(Outcome(row.service or row.text, row.labels, row.unsure))
                _record(result, [outcomes[-1]] * result.clauses, scanner)
        return outcomes


@dataclass(frozen=True)
class Documents:
    """Whole documents, whose kind the scanner has to tell for itself."""

    name: str
    sources: Sequence[Source]
    marks: Sequence[Sequence[Mark]]

    def outcomes(self, scanner: Scanner) -> list[Outcome]:
        results = scanner.scan_all(self.sources)
        return [
            outcome
            for result, marks in zip(results, self.marks, strict=True)
            for outcome in _match(result, marks, scanner)
        ]


def _match(result: DocumentResult, marks: Sequence[Mark], scanner: Scanner) -> Iterator[Outcome]:
    """A clause answers for the labelled sentence that it overlaps most. Any other has no fault."""
    labelled = [Outcome(result.path, mark.labels, mark.unsure) for mark in marks]
    unlabelled: list[Outcome] = []
    of_clause = []
    for clause in result.reading.clauses if result.reading else ():
        near = [i for i, mark in enumerate(marks) if mark.overlaps(clause.location)]
        if near:
            of_clause.append(labelled[max(near, key=lambda i: _shared(marks[i], clause.location))])
        else:
            unlabelled.append(Outcome(result.path))
            of_clause.append(unlabelled[-1])
    _record(result, of_clause, scanner)
    # Keeps a document with nothing in it among those that the bootstrap draws.
    yield Outcome(result.path)
    yield from (outcome for outcome, mark in zip(labelled, marks, strict=True) if not mark.non_eu)
    yield from (outcome for outcome in unlabelled if outcome.scores or outcome.found)


def _shared(mark: Mark, location: Location) -> int:
    return min(mark.end, location.end or 0) - max(mark.start, location.start or 0)


def _record(result: DocumentResult, outcomes: Sequence[Outcome], scanner: Scanner) -> None:
    """Where rules apply, a fault counts only through a finding: that is what users get."""
    if (reading := result.reading) is None:
        return
    for index, outcome in enumerate(outcomes):
        outcome.found |= set(reading.labels(index)) - set(FAULTS if scanner.apply_rules else ())
        for label, score in reading.scores[index].items():
            outcome.scores[label] = max(outcome.scores.get(label, 0), score)
    for finding in result.findings:
        if finding.rule in FAULT_RULES and finding.clause is not None:
            outcome = outcomes[finding.clause]
            outcome.found.add(FAULT_RULES[finding.rule])
            if finding.fails("warning"):
                outcome.failing.append(FAULT_RULES[finding.rule])
