"""Applying rules to a document."""

from collections.abc import Iterator
from dataclasses import replace

from gdprscan.document import Location
from gdprscan.fingerprints import fingerprint
from gdprscan.highlights import join_spans
from gdprscan.results import RANK, Finding, Reading
from gdprscan.rules.loading import RuleSet
from gdprscan.rules.matching import Indexes, Matching
from gdprscan.rules.phrases import parse_phrase
from gdprscan.rules.schema import Case, Rule
from gdprscan.rules.tokens import TokenPattern

_NON_EU = "It is meant only for readers outside the EU, so the GDPR may not apply to it."
_UNSURE = "The model is not sure of this one, so read it for yourself."


class Engine:
    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules.enabled
        self._token_patterns: dict[int, TokenPattern] = {}

    def run(self, reading: Reading) -> tuple[tuple[Finding, ...], frozenset[str]]:
        """The findings in document order, and the rules whose remedy the document holds."""
        matching = Matching(reading, self._token_patterns)
        satisfied = frozenset(
            rule.id for rule in self._rules if rule.remedy and matching.holds_anywhere(rule.remedy)
        )
        findings: list[Finding] = []
        for rule in self._rules:
            if reading.kind in rule.kinds and rule.id not in satisfied:
                check = _check_clauses if rule.scope == "clause" else _check_document
                findings.extend(check(rule, matching))
        last = len(reading.clauses)
        findings.sort(
            key=lambda found: (
                last if found.clause is None else found.clause,
                -RANK[found.severity],
            )
        )
        return tuple(findings), satisfied


def _check_clauses(rule: Rule, matching: Matching) -> Iterator[Finding]:
    cases = _cases(rule, matching, _triggers(rule, matching))
    clauses = matching.reading.clauses
    for index, case in cases.items():
        # A list's first item repeats its lead-in, so the lead-in needs no finding of its own.
        if index + 1 in cases and clauses[index + 1].lead_in_length == len(clauses[index].text) + 1:
            continue
        finding = _finding(rule, case, matching, index)
        if matching.regions.is_non_eu(index):
            finding = replace(finding, severity="note", message=f"{finding.message} {_NON_EU}")
        elif finding.confidence < rule.sure_at and finding.severity != "note":
            finding = replace(
                finding,
                severity="note",
                severity_if_sure=finding.severity,
                message=f"{finding.message} {_UNSURE}",
            )
        yield finding


def _check_document(rule: Rule, matching: Matching) -> Iterator[Finding]:
    """At most one finding, which quotes the first of the gravest clauses that set the rule off."""
    cases = _cases(rule, matching, _triggers(rule, matching))

    def gravest_first(index: int) -> tuple[int, int]:
        case = cases[index]
        return -RANK[(case and case.severity) or rule.severity], index

    for index in sorted(cases, key=gravest_first):
        if not matching.regions.is_non_eu(index):
            finding = _finding(rule, cases[index], matching, index)
            if not (finding.label or finding.highlights):
                finding = replace(finding, text="", location=Location(), clause=None)
            yield finding
            return


def _triggers(rule: Rule, matching: Matching) -> Indexes:
    return matching.select(rule.when, matching.everything) if rule.when else matching.everything


def _cases(rule: Rule, matching: Matching, indexes: Indexes) -> dict[int, Case | None]:
    """The first case that each clause meets."""
    cases: dict[int, Case | None] = dict.fromkeys(indexes)
    for case in reversed(rule.cases):
        cases.update(dict.fromkeys(matching.select(case.when, indexes), case))
    return cases


def _finding(rule: Rule, case: Case | None, matching: Matching, index: int) -> Finding:
    reading = matching.reading
    clause, scores = reading.clauses[index], reading.scores[index]
    grounds = list(matching.grounds(rule.when, index)) if rule.when else []
    labels = [label for part in grounds for label in (*part.label, *part.score) if label in scores]
    held = [label for label in labels if scores[label] >= reading.thresholds[label]]
    label = max(held or labels, key=scores.__getitem__, default=None)
    if case:
        grounds += matching.grounds(case.when, index)
    spans = [span for part in grounds for span in matching.spans(part, index)]
    spans += [span for phrase in rule.highlight for span in parse_phrase(phrase).spans(clause.text)]
    return Finding(
        rule=rule.id,
        severity=(case and case.severity) or rule.severity,
        articles=rule.articles,
        requirement=rule.requirement,
        message=(case.message if case else "") or rule.message,
        why=rule.why,
        advice=(case.advice if case else "") or rule.advice,
        wording=rule.wording,
        sources=rule.sources,
        scope=rule.scope,
        text=clause.text,
        location=clause.location,
        clause=index,
        highlights=join_spans(clause.text, spans),
        confidence=scores[label] if label else 1.0,
        label=label,
        fingerprint=fingerprint(rule.id, clause.text if rule.scope == "clause" else ""),
    )
