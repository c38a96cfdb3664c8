"""The report for a terminal or a build log.

Rich tells us what the console can do, but the lines are laid out here, many times faster.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from gdprscan.reports import summary
from gdprscan.reports.ci import plain
from gdprscan.reports.pieces import key_words, word_changes
from gdprscan.results import DocumentResult, Finding, Report

# A text and the name of its style.
Styled = tuple[str, str]

_ANSI = {
    "bold": "1",
    "dim": "2",
    "key": "1;4",
    "removed": "31",
    "added": "32",
    "error": "1;31",
    "warning": "1;33",
    "note": "1;36",
    "fixed": "1;32",
}
_VERDICT_STYLES = ("fixed", "error", "warning")
_ASCII = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "…": "..."})
_WIDEST = 110
_LONGEST_QUOTE = 1000
_BRIEF_QUOTE = 100


def encode_for(stream: TextIO, report: Report) -> bytes:
    """The report as `stream` can show it. A pipe gets whole lines, which suit grep and logs."""
    from rich.console import Console

    console = Console(file=stream)
    text = render(
        report,
        width=min(console.width, _WIDEST) if console.is_terminal else None,
        colour=bool(console.color_system) and not (console.no_color or console.legacy_windows),
    )
    if not console.encoding.startswith("utf"):
        text = text.translate(_ASCII)
    return text.replace("\n", os.linesep).encode(console.encoding, "replace")


def render(report: Report, width: int | None = None, colour: bool = False) -> str:
    page = _Page(width, colour)
    for result in report.documents:
        _findings(page, result, report)
    _remarks(page, report)
    _summary(page, report)
    return "\n".join([*page.lines, ""])


class _Page:
    def __init__(self, width: int | None, colour: bool) -> None:
        self.width = width
        self.colour = colour
        self.lines: list[str] = []

    def gap(self) -> None:
        if self.lines and self.lines[-1]:
            self.lines.append("")

    def add(self, *pieces: Styled | str, margin: str = "", hanging: str | None = None) -> None:
        """Add a paragraph. `hanging` stands before its later lines, in place of `margin`."""
        styled = [(piece, "plain") if isinstance(piece, str) else piece for piece in pieces]
        if not self.colour:
            styled = [("".join(text for text, _ in styled), "plain")]
        styled = [(plain(text), style) for text, style in styled]
        hanging = margin if hanging is None else hanging
        whole = "".join(text for text, _ in styled)
        room = self.width - max(len(margin), len(hanging)) if self.width else len(whole)
        for start, end in _wrapped(whole, room):
            line = margin + "".join(self._painted(styled, start, end))
            # GitHub's runner takes a line that starts with two colons as a command.
            self.lines.append(re.sub(r"^(\s*):(?=:)", r"\1: ", line))
            margin = hanging

    @staticmethod
    def _painted(pieces: Iterable[Styled], start: int, end: int) -> Iterator[str]:
        for text, style in pieces:
            if part := text[max(start, 0) : max(end, 0)]:
                yield f"\x1b[{_ANSI[style]}m{part}\x1b[0m" if style in _ANSI else part
            start, end = start - len(text), end - len(text)


def _wrapped(text: str, room: int) -> Iterator[tuple[int, int]]:
    """Each line's span. A word too long for a line, such as a path, stays whole."""
    for line in re.finditer(rf"\S.{{0,{max(room - 1, 0)}}}(?<=\S)(?!\S)|\S+", text):
        yield line.span()


def _findings(page: _Page, result: DocumentResult, report: Report) -> None:
    new = (finding for finding in result.findings if finding.state == "new")
    for group in summary.by_clause(new):
        _heading(page, result, group[0], "new" if report.compared_with else "")
        in_full = [each for each in group if not summary.is_brief(each, report)]
        _quote(page, group, brief=not in_full)
        for finding in group:
            rule: list[Styled | str] = [
                (finding.severity, finding.severity),
                " ",
                (finding.rule, "bold"),
            ]
            if citation := summary.citation(finding):
                rule.append((f" ({citation})", "dim"))
            if finding in in_full:
                page.add(*rule, margin="  ", hanging="    ")
                page.add(finding.message, margin="    ")
                page.add(("Advice: ", "dim"), finding.advice, margin="    ")
            else:
                page.add(*rule, f": {finding.message}", margin="  ", hanging="    ")
    for group in summary.by_clause(filter(summary.is_only_reworded, result.findings)):
        _heading(page, result, group[0], f"reworded, still known: {summary.rule_names(group)}")
        _quote(page, group, brief=False)
    for group in summary.by_clause(result.fixed):
        page.gap()
        name = summary.name(result.path)
        page.add(
            (name, "bold"), "  ", ("fixed", "fixed"), f": {summary.rule_names(group)}", hanging="  "
        )
        quote = summary.shortened(summary.subject(group), _LONGEST_QUOTE)
        page.add((quote, "dim"), margin="  was | ", hanging="      | ")


def _heading(page: _Page, result: DocumentResult, finding: Finding, state: str) -> None:
    page.gap()
    page.add((summary.place(result.path, finding.location), "bold"), f"  {state}", hanging="  ")


def _quote(page: _Page, group: Sequence[Finding], brief: bool) -> None:
    text = summary.shortened(group[0].text, _BRIEF_QUOTE if brief else _LONGEST_QUOTE)
    if previous := summary.earlier_text(group):
        before, after = word_changes(
            *(summary.shortened(each, _LONGEST_QUOTE) for each in (previous, group[0].text))
        )
        page.add(*before, margin="  was | ", hanging="      | ")
        page.add(*after, margin="  now | ", hanging="      | ")
        return
    pieces = key_words(text, (span for each in group if not brief for span in each.highlights))
    page.add(*pieces, margin="  | ")
    if not page.colour and (words := [f"“{part}”" for part, mark in pieces if mark == "key"]):
        page.add(f"key words: {', '.join(words)}", margin="  ", hanging="    ")


def _remarks(page: _Page, report: Report) -> None:
    page.gap()
    for remark in report.remarks:
        words = filter(None, (summary.remark_place(remark), remark.message))
        page.add((f"{summary.TOPICS[remark.topic]}: ", "note"), ": ".join(words), hanging="  ")


def _summary(page: _Page, report: Report) -> None:
    page.gap()
    if checked := [result for result in report.documents if not result.error]:
        page.add((f"Checked {summary.counted(len(checked), 'document')}", "bold"))
    for result in checked:
        about = (f" ({summary.described(result)})", "dim")
        outcome = f": {summary.outcome(result)}"
        page.add(summary.name(result.path), about, outcome, margin="  ", hanging="    ")
    if unread := list(summary.unread_parts(report)):
        page.add(("Could not check", "error"))
    for part, cause in unread:
        page.add(f"{part}: {cause}", margin="  ", hanging="    ")
    page.gap()
    for article, tally in summary.by_article(report).items():
        page.add((f"{article}:".ljust(15), "bold"), tally, hanging="  ")
    if report.compared_with:
        against = (f"Compared with {report.compared_with}: ", "bold")
        page.add(against, summary.changes(report), hanging="  ")
    if warning := summary.model_warning(report.tool):
        page.add((warning, "warning"))
    word, reason = summary.verdict(report)
    page.add((f"{word}.", _VERDICT_STYLES[report.exit_code]), f" {reason}")
