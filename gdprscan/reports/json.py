"""The report for programs and for the record. docs/report.schema.json describes it."""

import json
from dataclasses import asdict

from gdprscan.document import Location
from gdprscan.reports.scorecard import Scorecard, scorecards
from gdprscan.reports.summary import model_warning
from gdprscan.results import DocumentResult, Finding, Report

SCHEMA_VERSION = 1
_PLACES = ("line", "column", "end_line", "end_column", "page", "end_page")


def render(report: Report) -> str:
    content = {
        "schema_version": SCHEMA_VERSION,
        "tool": {**asdict(report.tool), "warning": model_warning(report.tool)},
        "exit_code": report.exit_code,
        "fail_on": report.fail_on,
        "compared_with": report.compared_with,
        "documents": [_document(result) for result in report.documents],
        "scorecards": [_scorecard(card) for card in scorecards(report)],
        "remarks": [asdict(remark) for remark in report.remarks],
    }
    # GitHub's runner obeys `##[` anywhere in a job's output. It can only stand inside a string.
    return json.dumps(content, indent=2).replace("##[", "##\\u005b") + "\n"


def _document(result: DocumentResult) -> dict[str, object]:
    return {
        "path": result.path,
        "status": result.status,
        "error": result.problem,
        "kind": result.kind,
        "language": result.language,
        "sha256": result.sha256,
        "set": result.set_name,
        "clauses": result.clauses,
        "gaps": [asdict(gap) for gap in result.gaps],
        "findings": [_finding(finding) for finding in result.findings],
        "fixed": [_finding(finding) for finding in result.fixed],
        "statements": [
            {"text": each.text, "labels": each.labels, "location": _location(each.location)}
            for each in result.statements
        ],
    }


def _finding(finding: Finding) -> dict[str, object]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "articles": finding.articles,
        "requirement": finding.requirement,
        "scope": finding.scope,
        "message": finding.message,
        "why": finding.why,
        "advice": finding.advice,
        "wording": finding.wording,
        "sources": finding.sources,
        "text": finding.text,
        "highlights": finding.highlights,
        "confidence": round(finding.confidence, 4),
        "label": finding.label,
        "location": _location(finding.location),
        "fingerprint": finding.fingerprint,
        "state": finding.state,
        "reason": finding.reason,
        "previous_text": finding.previous_text,
    }


def _location(location: Location) -> dict[str, int | None]:
    return {name: getattr(location, name) for name in _PLACES}


def _scorecard(card: Scorecard) -> dict[str, object]:
    return {
        "set": card.set_name,
        "documents": [result.path for result in card.documents],
        "conditions": {row.requirement: row.status for row in card.rows},
    }
