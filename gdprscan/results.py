"""What a scan produces. The gate refines it and the reports show it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from gdprscan.document import Clause, Comment, Document, Gap, Kind, Location, Span

Severity = Literal["error", "warning", "note"]
FailOn = Literal["error", "warning", "note", "never"]
State = Literal["new", "known", "suppressed"]
# The conditions for valid consent. Each rule guards one.
Requirement = Literal[
    "freely-given", "specific", "informed", "unambiguous", "separate", "withdrawable"
]
# A clause's score for each label, from 0 to 1. Empty where the screen spared the model.
Scores = Mapping[str, float]

RANK: Mapping[str, int] = {"note": 0, "warning": 1, "error": 2, "never": 3}


@dataclass(frozen=True, slots=True)
class Reading:
    """Everything that the rules may look at."""

    document: Document
    kind: Kind
    clauses: tuple[Clause, ...]
    scores: tuple[Scores, ...]
    thresholds: Mapping[str, float]

    def labels(self, index: int) -> tuple[str, ...]:
        """The labels whose thresholds the clause at `index` reaches."""
        scores = self.scores[index]
        return tuple(label for label in scores if scores[label] >= self.thresholds[label])


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    severity: Severity
    articles: tuple[str, ...]
    requirement: Requirement
    message: str
    why: str
    advice: str
    # A compliant wording to use instead.
    wording: str
    sources: tuple[str, ...]
    # A finding about the whole document quotes the clause that set its rule off, if there is one.
    scope: Literal["clause", "document"]
    text: str
    location: Location
    # The index into `Reading.clauses`.
    clause: int | None
    highlights: tuple[Span, ...]
    confidence: float
    # The model's label behind the finding. None where patterns alone found it.
    label: str | None
    fingerprint: str
    state: State = "new"
    # The clause's earlier text, if a change reworded it.
    previous_text: str | None = None
    # The reason that its suppression gives.
    reason: str | None = None
    # Set where the model's doubt made the finding a note.
    severity_if_sure: Severity | None = None

    @property
    def gravity(self) -> Severity:
        """The severity that versions are compared by. A score's drift must not raise it."""
        return self.severity_if_sure or self.severity

    def fails(self, fail_on: FailOn) -> bool:
        return self.state == "new" and RANK[self.severity] >= RANK[fail_on]


@dataclass(frozen=True, slots=True)
class Statement:
    """A clause that says something about consent, good or bad."""

    clause: int
    text: str
    labels: tuple[str, ...]
    location: Location


@dataclass(frozen=True, slots=True)
class DocumentResult:
    path: str
    # Why the document could not be judged at all.
    error: str | None = None
    kind: Kind | None = None
    language: str | None = None
    sha256: str | None = None
    clauses: int = 0
    findings: tuple[Finding, ...] = ()
    statements: tuple[Statement, ...] = ()
    # Document-level rules whose remedy this document holds. It can supply them to its set.
    satisfied: frozenset[str] = frozenset()
    comments: tuple[Comment, ...] = ()
    gaps: tuple[Gap, ...] = ()
    # Findings of the earlier version, or of the baseline, that are gone.
    fixed: tuple[Finding, ...] = ()
    # The set of documents that the configuration puts it in.
    set_name: str | None = None
    # Kept only on request, so that memory stays flat over many documents.
    reading: Reading | None = field(default=None, repr=False)

    @property
    def problem(self) -> str | None:
        """Why the document, or a part of it, was not judged."""
        return self.error or "; ".join(f"{gap.part}: {gap.cause}" for gap in self.gaps) or None

    @property
    def status(self) -> Literal["checked", "error"]:
        return "error" if self.problem else "checked"


@dataclass(frozen=True, slots=True)
class Tool:
    """What produced a report. `model` and `rules` change whenever their content does."""

    version: str
    model: str
    rules: str


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that a reviewer should know about the run, which is not a finding."""

    topic: Literal["not-checked", "exemption-added", "unused-suppression", "baseline", "model"]
    message: str
    path: str | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Report:
    tool: Tool
    documents: tuple[DocumentResult, ...]
    fail_on: FailOn = "warning"
    remarks: tuple[Remark, ...] = ()
    # What the documents were compared with: a git ref, or the old file of `diff`.
    compared_with: str | None = None

    def findings(self) -> Iterator[tuple[DocumentResult, Finding]]:
        return ((result, finding) for result in self.documents for finding in result.findings)

    @property
    def exit_code(self) -> int:
        if any(result.problem for result in self.documents):
            return 2
        return int(any(finding.fails(self.fail_on) for _, finding in self.findings()))
