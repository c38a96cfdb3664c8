"""A summary for a pull request's comment or a job's summary page.

Whatever comes from a document stands in a code span: backslashes would not stop GitHub and GitLab
from turning it into links, mentions and references.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from gdprscan.reports import summary
from gdprscan.reports.ci import plain
from gdprscan.reports.pieces import Piece, word_changes
from gdprscan.reports.scorecard import CONDITIONS, STATUSES, Scorecard, scorecards
from gdprscan.results import RANK, DocumentResult, Finding, Report

# GitHub refuses a comment of more than 65,536 characters, so each section has a share of them.
_ROOM_FOR_FINDINGS = 30_000
_ROOM_FOR_OTHERS = 6_000
_LONGEST_QUOTE = 600
_TAGS = {"removed": "del", "added": "ins"}


def render(report: Report) -> str:
    word, reason = summary.verdict(report)
    tallies = [f"- **{name}:** {tally}" for name, tally in summary.by_article(report).items()]
    if report.compared_with:
        tallies.append(
            f"- **Compared with** {_code(report.compared_with)}: {summary.changes(report)}"
        )
    warning = summary.model_warning(report.tool)
    tool = report.tool
    parts = [
        f"## Consent check: {word.lower()}",
        reason,
        f"> **{warning}**" if warning else "",
        "\n".join(tallies),
        _section("Could not check", _unread(report)),
        _section(
            "New findings" if report.compared_with else "Findings", _new(report), _ROOM_FOR_FINDINGS
        ),
        _section("Remarks", _remarks(report)),
        _section("Reworded, still known", _reworded(report)),
        _section("Fixed", _fixed(report)),
        _section(
            "Conditions for valid consent", map(_scorecard, scorecards(report)), head=_table_head()
        ),
        f"<sub>gdprscan {tool.version}, model {_code(tool.model)}, rules {_code(tool.rules)}. "
        "“No fault found” does not mean that a condition is met.</sub>",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _section(
    title: str, entries: Iterable[str], room: int = _ROOM_FOR_OTHERS, head: str = ""
) -> str:
    kept, left_out = [], 0
    for entry in entries:
        room -= len(entry) + 1
        if room >= 0:
            kept.append(entry)
        else:
            left_out += 1
    if left_out:
        kept.append(f"\n{left_out:,} more did not fit. The HTML and JSON reports have them all.")
    return f"### {title}\n\n{head}" + "\n".join(kept) if kept else ""


def _unread(report: Report) -> Iterator[str]:
    return (f"- {_code(part)}: {_code(cause)}" for part, cause in summary.unread_parts(report))


def _remarks(report: Report) -> Iterator[str]:
    for remark in sorted(report.remarks, key=lambda remark: remark.topic != "exemption-added"):
        where = f" {_code(summary.remark_place(remark))}" if remark.path else ""
        yield f"- **{summary.TOPICS[remark.topic]}**{where}: {_code(remark.message)}"


def _new(report: Report) -> Iterator[str]:
    groups = [
        (result, group)
        for result in report.documents
        for group in summary.by_clause(each for each in result.findings if each.state == "new")
    ]
    for result, group in sorted(groups, key=lambda pair: -RANK[pair[1][0].severity]):
        lines = [f"- {_place(result, group)}", *_quote(group)]
        for finding in group:
            citation = summary.citation(finding)
            is_brief = summary.is_brief(finding, report)
            lines.append(
                f"  - **{finding.severity.capitalize()}** {_code(finding.rule)}"
                + _escaped(f" ({citation}): " if citation else ": ")
                + _escaped(finding.message if is_brief else f"{finding.message} {finding.advice}")
            )
        yield "\n".join(lines)


def _reworded(report: Report) -> Iterator[str]:
    for result in report.documents:
        for group in summary.by_clause(filter(summary.is_only_reworded, result.findings)):
            heading = f"- {_place(result, group)}: {_code(summary.rule_names(group))}"
            yield "\n".join([heading, *_quote(group)])


def _fixed(report: Report) -> Iterator[str]:
    for result in report.documents:
        for group in summary.by_clause(result.fixed):
            heading = f"- {_code(summary.name(result.path))}: {_code(summary.rule_names(group))}"
            yield f"{heading}\n  > {_code(summary.subject(group))}"


def _table_head() -> str:
    titles = ["Document", "Findings", *(condition.title for condition in CONDITIONS.values())]
    return f"| {' | '.join(titles)} |\n{'|---' * len(titles)}|\n"


def _scorecard(card: Scorecard) -> str:
    # Renderers disagree on how to escape a bar in a table's code span.
    cells = [_code(card.name.replace("|", "¦")), summary.outcome(*card.documents)]
    cells += [
        f"**{STATUSES[row.status]}**" if row.status == "fault" else STATUSES[row.status]
        for row in card.rows
    ]
    return f"| {' | '.join(cells)} |"


def _place(result: DocumentResult, group: Sequence[Finding]) -> str:
    return _code(summary.place(result.path, group[0].location))


def _quote(group: Sequence[Finding]) -> list[str]:
    if earlier := summary.earlier_text(group):
        texts = (summary.shortened(text, _LONGEST_QUOTE) for text in (earlier, group[0].text))
        before, after = word_changes(*texts)
        return [f"  > Was: {_marked(before)}", "  >", f"  > Now: {_marked(after)}"]
    return [f"  > {_code(group[0].text)}"] if group[0].text else []


def _marked(pieces: Iterable[Piece]) -> str:
    return "".join(
        f"<{_TAGS[mark]}>{_code(text)}</{_TAGS[mark]}>" if mark in _TAGS else _code(text)
        for text, mark in pieces
    )


def _code(text: str) -> str:
    text = plain(summary.shortened(text, _LONGEST_QUOTE + 2))
    if not text.strip(" "):
        return text
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if {text[0], text[-1]} & {"`", " "} else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def _escaped(text: str) -> str:
    """For the words of a rule."""
    return re.sub(r"[\\`*_\[\]<>&~$]", r"\\\g<0>", plain(text))
