"""What the annotated copies of a PDF and of a Word file say, and where."""

from collections.abc import Iterator
from typing import NamedTuple

from gdprscan.document import Anchor, Span
from gdprscan.errors import GdprscanError
from gdprscan.reports.summary import citation
from gdprscan.results import RANK, DocumentResult, Finding, Severity

AUTHOR = "gdprscan"
COLOURS: dict[Severity, str] = {"error": "FFB8B0", "warning": "FFE38A", "note": "C4E0FF"}


class Note(NamedTuple):
    severity: Severity
    title: str
    paragraphs: tuple[str, ...]
    # The source offsets to highlight, with their page. Empty for the document as a whole.
    places: tuple[tuple[int | None, Span], ...] = ()


def notes_on(result: DocumentResult) -> list[Note]:
    """The parts that were not judged, then each finding that is not suppressed, gravest first."""
    notes = [
        Note("error", f"Not checked: {gap.part}", (f"{gap.cause[:1].upper()}{gap.cause[1:]}.",))
        for gap in result.gaps
    ]
    for finding in sorted(result.findings, key=lambda finding: -RANK[finding.severity]):
        if finding.state != "suppressed":
            title = f"{finding.severity.capitalize()}: {finding.rule} ({citation(finding)})"
            places = tuple(_places(finding, result))
            notes.append(Note(finding.severity, title, _explain(finding), places))
    return notes


def _explain(finding: Finding) -> tuple[str, ...]:
    whole = "About the whole document: " if finding.scope == "document" else ""
    parts = {
        whole: finding.message,
        "Why: ": finding.why,
        "What to do: ": finding.advice,
        "Suggested wording: ": finding.wording,
    }
    return tuple(label + " ".join(text.split()) for label, text in parts.items() if text)


def _places(finding: Finding, result: DocumentResult) -> Iterator[tuple[int | None, Span]]:
    """The clause's own characters, without any header or footer that interrupts it."""
    # An omission has no place in the text: the clause that it quotes is not at fault.
    if finding.scope == "document" or finding.clause is None:
        return
    if result.reading is None:
        raise GdprscanError("an annotated copy needs a Scanner made with keep_text=True")
    clause = result.reading.clauses[finding.clause]
    block, (start, end) = result.reading.document.blocks[clause.block], clause.span
    anchors: list[Anchor] = [block.trace(start)]
    anchors += (anchor for anchor in block.anchors if start < anchor.offset < end)
    for anchor, stop in zip(anchors, [*(each.offset for each in anchors[1:]), end], strict=True):
        # A space that joins two runs need not stand in the source.
        length = len(block.text[anchor.offset : stop].rstrip(" "))
        yield anchor.page, (anchor.source, anchor.source + length)
