"""A GitLab Code Quality report. GitLab itself compares it with the target branch's."""

import json
from typing import Any

from gdprscan.reports import ci
from gdprscan.results import Report

_SEVERITIES = {"error": "critical", "warning": "major", "note": "info"}


def render(report: Report) -> str:
    issues = []
    for result in report.documents:
        path = ci.repository_path(result.path)
        if result.problem:
            name = ci.digest(path, "not-checked")
            issues.append(_issue("not-checked", result.problem, name, "blocker", path, None))
        for finding, name in ci.identified(result):
            text, severity = " ".join(ci.details(finding)), _SEVERITIES[finding.severity]
            issues.append(_issue(finding.rule, text, name, severity, path, finding.location.line))
    for remark in report.remarks:
        if remark.path:
            path = ci.repository_path(remark.path)
            name = ci.digest(path, remark.message, remark.line)
            issues.append(_issue(remark.topic, remark.message, name, "info", path, remark.line))
    return json.dumps(issues, indent=2) + "\n"


def _issue(
    check: str, description: str, fingerprint: str, severity: str, path: str, line: int | None
) -> dict[str, Any]:
    return {
        "check_name": check,
        "description": ci.plain(description),
        "fingerprint": fingerprint,
        "severity": severity,
        "location": {"path": path, "lines": {"begin": line or 1}},
    }
