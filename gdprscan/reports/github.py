"""GitHub Actions workflow commands, which annotate a pull request with its new findings."""

from collections import Counter

from gdprscan.reports import ci
from gdprscan.results import RANK, Finding, Report

_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
_MESSAGE_ESCAPES = str.maketrans({"%": "%25"})
_PROPERTY_ESCAPES = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    lines = [
        _command("error", [result.problem], result.path, title="gdprscan: not checked")
        for result in report.documents
        if result.problem
    ]
    # GitHub shows only the first few annotations of each level, so what matters most goes first.
    lines += [
        _command(
            "warning" if remark.topic == "exemption-added" else "notice",
            [remark.message],
            remark.path,
            line=remark.line,
            title=f"gdprscan: {remark.topic.replace('-', ' ')}",
        )
        for remark in sorted(report.remarks, key=lambda remark: remark.topic != "exemption-added")
    ]
    new = [
        (result.path, finding) for result, finding in report.findings() if finding.state == "new"
    ]
    new.sort(key=lambda item: -RANK[item[1].severity])
    lines += [_annotation(path, finding) for path, finding in new]
    states = Counter(finding.state for _, finding in report.findings())
    counts = ", ".join(f"{states[state]} {state}" for state in ("new", "known", "suppressed"))
    return "\n".join([*lines, f"gdprscan findings: {counts}", ""])


def _annotation(path: str, finding: Finding) -> str:
    location = finding.location
    # GitHub takes columns only within a single line.
    one_line = location.line == location.end_line
    return _command(
        _LEVELS[finding.severity],
        ci.details(finding),
        path,
        line=location.line or 1,
        endLine=location.end_line,
        col=location.column if one_line else None,
        endColumn=location.end_column if one_line else None,
        title=f"gdprscan: {finding.rule}",
    )


def _command(level: str, lines: list[str], path: str | None, **properties: str | int | None) -> str:
    properties = {"file": ci.repository_path(path) if path else None, **properties}
    listed = ",".join(
        f"{name}={ci.plain(str(value)).translate(_PROPERTY_ESCAPES)}"
        for name, value in properties.items()
        if value is not None
    )
    message = "%0A".join(ci.plain(line).translate(_MESSAGE_ESCAPES) for line in lines)
    return f"::{level} {listed}::{message}"
