"""The report to forward: one file that holds its own style and script, and may load nothing."""

import hashlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from gdprscan.document import Location
from gdprscan.files import read_text
from gdprscan.reports import pieces, scorecard, summary
from gdprscan.reports.ci import plain
from gdprscan.reports.passages import Sheet
from gdprscan.resources import TEMPLATES
from gdprscan.results import RANK, DocumentResult, Finding, Report, Statement

_LABELS = {
    "implied": "Infers consent",
    "default_on": "Presumes consent",
    "blanket": "Blanket consent",
    "changes": "Presumes consent to changes",
    "bundled": "Bundles consent",
    "conditional": "Accept or leave",
    "barrier": "Hinders withdrawal",
    "relies": "Relies on consent",
    "withdraw": "Right to withdraw",
    "how": "How to withdraw",
}


class Evidence(NamedTuple):
    """A clause that bears on a condition. It has no findings if it is a sound statement."""

    sheet: Sheet
    text: str
    location: Location
    clause: int | None
    findings: Sequence[Finding] = ()
    labels: Sequence[str] = ()


class Chapter(NamedTuple):
    """A document, or a set of them, with its scorecard."""

    anchor: str
    card: scorecard.Scorecard
    sheets: Sequence[Sheet]

    def evidence(self, row: scorecard.Row) -> list[Evidence]:
        """The gravest findings first, then the sound statements, the clearest first."""
        sheets = {id(sheet.result): sheet for sheet in self.sheets}
        faults = [
            Evidence(sheets[key], group[0].text, group[0].location, group[0].clause, group)
            for key, pairs in groupby(row.findings, lambda pair: id(pair[0]))
            for group in summary.by_clause(finding for _, finding in pairs)
        ]
        faults.sort(key=lambda each: -RANK.get(tone(each.findings), -1))

        def clarity(pair: tuple[DocumentResult, Statement]) -> float:
            result, statement = pair
            scores = result.reading.scores[statement.clause] if result.reading else {}
            return sum(scores.get(label, 0) for label in row.condition.good_signs)

        return faults + [
            Evidence(sheets[id(result)], each.text, each.location, each.clause, (), each.labels)
            for result, each in sorted(row.statements, key=clarity, reverse=True)
        ]


def render(report: Report) -> str:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: plain(value) if type(value) is str else value,
    )
    environment.globals.update(
        summary=summary,
        pieces=pieces,
        CONDITIONS=scorecard.CONDITIONS,
        STATUSES=scorecard.STATUSES,
        LABELS=_LABELS,
        is_sound=scorecard.is_sound,
        tone=tone,
        where=_where,
        title_of=_title,
        changed=_changed,
    )
    style, script = _inline("base.css", "report.css"), _inline("report.js")
    today = date.today()
    return environment.get_template("report.html.j2").render(
        report=report,
        chapters=list(_chapters(report)),
        findings=[finding for _, finding in report.findings()],
        today=f"{today.day} {today:%B %Y}",
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_source(style)}; script-src {_source(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'",
    )


def tone(findings: Sequence[Finding]) -> str:
    """The colour of a clause: that of its gravest finding that is not suppressed."""
    severities = [each.severity for each in findings if each.state != "suppressed"]
    return max(severities, key=RANK.__getitem__) if severities else "suppressed"


def _chapters(report: Report) -> Iterator[Chapter]:
    anchors = {id(result): f"d{number}" for number, result in enumerate(report.documents, 1)}
    for number, card in enumerate(scorecard.scorecards(report), 1):
        sheets = [Sheet(result, anchors[id(result)]) for result in card.documents]
        yield Chapter(f"s{number}", card, sheets)


def _changed(result: DocumentResult, report: Report) -> list[tuple[str, list[Finding]]]:
    """The clauses for the before-and-after view, each with what became of it."""
    new = [
        finding
        for finding in result.findings
        if finding.state == "new" and (report.compared_with or finding.previous_text)
    ]
    reworded = filter(summary.is_only_reworded, result.findings)
    return [
        (change, group)
        for change, findings in (("New", new), ("Reworded", reworded), ("Fixed", result.fixed))
        for group in summary.by_clause(findings)
    ]


def _title(result: DocumentResult) -> str:
    title = None
    if result.reading:
        document = result.reading.document
        opening = [block.text for block in document.blocks[:1] if block.role == "heading"]
        title = next(iter(opening), document.title)
    return summary.shortened(title or PurePath(summary.name(result.path)).name, 120)


def _where(location: Location) -> str:
    if location.line:
        return f"line {location.line}"
    return f"page {location.page}" if location.page else ""


def _inline(*names: str) -> Markup:
    # A browser hashes the text with its line ends normalised, however git checked it out.
    return Markup("".join(read_text(TEMPLATES / name) for name in names).replace("\r\n", "\n"))


def _source(content: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
