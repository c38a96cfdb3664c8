"""How a document, or a set of them, stands on each condition for valid consent.

A text can show that a condition is broken but never that it is met, so no status says so.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gdprscan.labels import FAULTS
from gdprscan.reports.summary import name
from gdprscan.results import DocumentResult, Finding, Report, Requirement, Statement

Status = Literal["fault", "review", "suppressed", "incomplete", "no-fault-found"]
STATUSES: dict[Status, str] = {
    "fault": "Fault found",
    "review": "To review",
    "suppressed": "Finding suppressed",
    "incomplete": "Not fully checked",
    "no-fault-found": "No fault found",
}


class Condition(NamedTuple):
    title: str
    articles: str
    meaning: str
    # The model's labels for the statements that bear on it without being faults.
    good_signs: tuple[str, ...] = ()


CONDITIONS: dict[Requirement, Condition] = {
    "freely-given": Condition(
        "Freely given", "Art. 4(11), 7(4)", "Refusing must be a real option."
    ),
    "specific": Condition("Specific", "Art. 4(11)", "Each purpose needs its own choice."),
    "informed": Condition("Informed", "Art. 4(11)", "It must say who asks, and why.", ("relies",)),
    "unambiguous": Condition("Unambiguous", "Art. 4(11)", "It takes a deliberate act."),
    "separate": Condition("Separate", "Art. 7(2)", "The request must stand apart."),
    "withdrawable": Condition(
        "Withdrawable", "Art. 7(3)", "As easy to withdraw as to give.", ("withdraw", "how")
    ),
}


@dataclass(frozen=True, slots=True)
class Row:
    requirement: Requirement
    status: Status
    findings: tuple[tuple[DocumentResult, Finding], ...]
    statements: tuple[tuple[DocumentResult, Statement], ...]

    @property
    def condition(self) -> Condition:
        return CONDITIONS[self.requirement]


@dataclass(frozen=True, slots=True)
class Scorecard:
    set_name: str | None
    documents: tuple[DocumentResult, ...]
    rows: tuple[Row, ...]

    @property
    def name(self) -> str:
        return self.set_name or name(self.documents[0].path)


def scorecards(report: Report) -> list[Scorecard]:
    """One for each set and one for each other document, in the order of the report."""
    groups: dict[str | int, list[DocumentResult]] = {}
    for index, result in enumerate(report.documents):
        groups.setdefault(result.set_name or index, []).append(result)
    return [
        Scorecard(group[0].set_name, tuple(group), tuple(_row(each, group) for each in CONDITIONS))
        for group in groups.values()
    ]


def _row(requirement: Requirement, results: Sequence[DocumentResult]) -> Row:
    findings = tuple(
        (result, finding)
        for result in results
        for finding in result.findings
        if finding.requirement == requirement
    )
    statements = tuple(
        (result, statement)
        for result in results
        for statement in _sound_statements(result, CONDITIONS[requirement].good_signs)
    )
    return Row(requirement, _status([each for _, each in findings], results), findings, statements)


def _sound_statements(result: DocumentResult, labels: tuple[str, ...]) -> list[Statement]:
    faulty = {finding.clause for finding in result.findings if finding.scope == "clause"}
    return [
        statement
        for statement in result.statements
        if statement.clause not in faulty
        and not set(statement.labels).isdisjoint(labels)
        and is_sound(statement)
    ]


def is_sound(statement: Statement) -> bool:
    return set(statement.labels).isdisjoint(FAULTS)


def _status(findings: Sequence[Finding], results: Sequence[DocumentResult]) -> Status:
    # A known finding passes the gate, but the fault is still in the text.
    severities = {finding.severity for finding in findings if finding.state != "suppressed"}
    if severities - {"note"}:
        return "fault"
    if severities:
        return "review"
    if any(result.problem for result in results):
        return "incomplete"
    return "suppressed" if findings else "no-fault-found"
