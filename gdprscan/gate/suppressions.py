"""Findings that someone has accepted, with a reason: by a comment, or in the configuration."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gdprscan.document import Comment, Document, Source, Span
from gdprscan.files import decode
from gdprscan.fingerprints import normalise
from gdprscan.gate.config import Suppress
from gdprscan.results import Finding, Remark
from gdprscan.rules.schema import did_you_mean

_DIRECTIVE = re.compile(r"\s*gdprscan[-: ]+ignore\b([^:]*):?(.*)", re.IGNORECASE | re.DOTALL)
_BLOCK_END = r"</(?:p|li|td|th|dd|dt|div|h\d|label|section|summary|blockquote)\b"
_FORM = "<!-- gdprscan-ignore RULE: reason -->"


@dataclass(frozen=True, slots=True)
class Directive:
    """What a comment says about one rule."""

    rule: str
    reason: str
    line: int | None
    # The source span of the paragraph, item or cell that the comment belongs to.
    span: Span | None


def has_directives(comments: Sequence[Comment]) -> bool:
    return any(_DIRECTIVE.match(comment.text) for comment in comments)


def read_directives(
    source: Source, document: Document, rules: Collection[str]
) -> tuple[list[Directive], list[Remark]]:
    """The directives that hold, and a remark on each that does not."""
    directives: list[Directive] = []
    remarks: list[Remark] = []
    if not has_directives(document.comments):
        return directives, remarks
    markup = decode(Path(source.path).read_bytes() if source.data is None else source.data)
    spans = sorted(
        (block.trace(0).source, block.trace(len(block.text) - 1).source + 1)
        for block in document.blocks
    )
    for comment in document.comments:
        if not (found := _DIRECTIVE.match(comment.text)):
            continue
        names, reason = found[1].replace(",", " ").split(), " ".join(found[2].split())
        line = comment.location.line
        if fault := _fault(names, reason, rules):
            message = f"this comment suppresses nothing: {fault}"
            remarks.append(Remark("unused-suppression", message, source.path, line))
        else:
            span = _block_of(comment, spans, markup)
            directives += [Directive(name, reason, line, span) for name in names]
    return directives, remarks


def covering(
    findings: Sequence[Finding], directives: Sequence[Directive]
) -> Iterator[Directive | None]:
    """Each finding's directive. Any in the document covers a finding about the whole of it."""
    by_rule: defaultdict[str, list[Directive]] = defaultdict(list)
    for directive in sorted(directives, key=_start):
        by_rule[directive.rule].append(directive)
    for finding in findings:
        candidates, start = by_rule[finding.rule], finding.location.start or 0
        if finding.scope == "document":
            yield candidates[0] if candidates else None
        elif at := bisect_right(candidates, start, key=_start):
            span = candidates[at - 1].span
            yield candidates[at - 1] if span and start < span[1] else None
        else:
            yield None


def covers(entry: Suppress, finding: Finding) -> bool:
    return (
        entry.rule == finding.rule
        and entry.fingerprint in (None, finding.fingerprint)
        and (entry.text is None or f" {normalise(entry.text)} " in f" {normalise(finding.text)} ")
    )


def _start(directive: Directive) -> int:
    return directive.span[0] if directive.span else -1


def _fault(names: Sequence[str], reason: str, rules: Collection[str]) -> str | None:
    if not names or not reason:
        return f"it needs a rule and a reason, as in {_FORM}"
    unknown = next((name for name in names if name not in rules), None)
    return unknown and f"there is no rule {unknown!r}{did_you_mean(unknown, rules)}"


def _block_of(comment: Comment, spans: Sequence[Span], markup: str) -> Span | None:
    """The block that holds the comment, or else the next one."""
    start, end = comment.location.start or 0, comment.location.end or 0
    at = bisect_right(spans, (start, start))
    if at:
        between = markup[max(spans[at - 1][1], start - 1000) : start]
        left_block = re.search(rf"{_BLOCK_END}|\||<(?:p|li|td|th|dd)\b", between, re.IGNORECASE)
        ends_block = re.match(rf"\s*{_BLOCK_END}", markup[end : end + 200], re.IGNORECASE)
        if not left_block and (ends_block or "\n" not in between):
            return spans[at - 1]
    return spans[at] if at < len(spans) else None
