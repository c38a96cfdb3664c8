"""SARIF 2.1.0, with the properties that GitHub code scanning requires."""

import json
import os
import re
from typing import Any
from urllib.parse import quote as quote_url

from gdprscan.document import Location
from gdprscan.reports import ci
from gdprscan.results import Finding, Report

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
# GitHub's limit on a rule's descriptions.
_LONGEST_DESCRIPTION = 1024


def render(report: Report) -> str:
    rules: dict[str, Finding] = {}
    results = []
    for document in report.documents:
        path = ci.repository_path(document.path)
        # Known findings stay in: code scanning would close an alert that is left out as fixed.
        for finding, name in ci.identified(document):
            rules.setdefault(finding.rule, finding)
            results.append(_result(finding, path, name, list(rules).index(finding.rule)))
    problems = [
        _notification("error", document.problem, document.path)
        for document in report.documents
        if document.problem
    ]
    remarks = [_notification("note", remark.message, remark.path) for remark in report.remarks]
    run = {
        "tool": {
            "driver": {
                "name": "gdprscan",
                "version": report.tool.version,
                "rules": [_rule(finding) for finding in rules.values()],
                "properties": {"model": report.tool.model, "rules": report.tool.rules},
            }
        },
        "invocations": [
            {
                "executionSuccessful": not problems,
                "exitCode": report.exit_code,
                "toolExecutionNotifications": problems + remarks,
            }
        ],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(finding: Finding) -> dict[str, Any]:
    wording = f"For example: {finding.wording}" if finding.wording else ""
    sources = f"Sources: {'; '.join(finding.sources)}" if finding.sources else ""
    return {
        "id": finding.rule,
        "name": finding.rule.title().replace("-", ""),
        "shortDescription": {"text": finding.message[:_LONGEST_DESCRIPTION]},
        "fullDescription": {"text": (finding.why or finding.message)[:_LONGEST_DESCRIPTION]},
        "help": {
            "text": "\n\n".join(filter(None, [finding.why, finding.advice, wording, sources]))
        },
        "properties": {"tags": ["gdpr", finding.requirement]},
    }


def _result(finding: Finding, path: str, name: str, rule_index: int) -> dict[str, Any]:
    region: dict[str, Any] = _region(finding.location)
    message = ci.headline(finding)
    if finding.location.line is None and finding.text:
        message += f" “{ci.quote(finding.text)}”"
    elif finding.text:
        region["snippet"] = {"text": ci.quote(finding.text)}
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.severity,
        "message": _message(message),
        "locations": [{"physicalLocation": {**_artifact(path), "region": region}}],
        "partialFingerprints": {"primaryLocationLineHash": name},
        "baselineState": "new" if finding.state == "new" else "unchanged",
        "properties": {"articles": finding.articles, "confidence": round(finding.confidence, 3)},
    }


def _region(location: Location) -> dict[str, int]:
    return {
        "startLine": location.line or 1,
        "startColumn": location.column or 1,
        "endLine": location.end_line or 1,
        "endColumn": location.end_column or 2,
    }


def _notification(level: str, message: str, path: str | None) -> dict[str, Any]:
    locations = [{"physicalLocation": _artifact(ci.repository_path(path))}] if path else []
    return {"level": level, "message": _message(message), "locations": locations}


def _artifact(path: str) -> dict[str, Any]:
    return {"artifactLocation": {"uri": quote_url(os.fsencode(path)), "uriBaseId": "%SRCROOT%"}}


def _message(text: str) -> dict[str, str]:
    """Even a plain SARIF message reads brackets as links and braces as placeholders."""
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", ci.plain(text))
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", text)}
