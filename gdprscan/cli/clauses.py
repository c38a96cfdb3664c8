"""`gdprscan clauses`."""

import json
import sys
from typing import Annotated, Literal

import typer

from gdprscan.cli import options
from gdprscan.console import say
from gdprscan.errors import GdprscanError, UnreadableError

# Lower scores say nothing that a reader needs.
_SHOWN = 0.05


def clauses(
    file: Annotated[str, typer.Argument(help="A document; - is standard input.")],
    format: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    kind: options.Kind = None,
    model: options.Model = None,
) -> None:
    """Show what was read, clause by clause, with scores. A * marks a score over its threshold."""
    from dataclasses import asdict

    from gdprscan.document import Source
    from gdprscan.reports.ci import plain
    from gdprscan.scanner import Scanner

    data = sys.stdin.buffer.read() if file == "-" else None
    try:
        reading = Scanner(model or "encoder", apply_rules=False, jobs=None).read(
            Source(file, data, kind)
        )
    except UnreadableError as error:
        raise GdprscanError(f"{file}: {error}") from error
    pairs = list(zip(reading.clauses, reading.scores, strict=True))
    if format == "json":
        rows = [
            {
                "text": c.text,
                "headings": c.headings,
                "location": asdict(c.location),
                "scores": scores,
            }
            for c, scores in pairs
        ]
        print(json.dumps({"kind": reading.kind, "thresholds": reading.thresholds, "clauses": rows}))
    else:
        lines = []
        for number, (clause, scores) in enumerate(pairs, 1):
            where = clause.location
            place = (
                f"{where.line}:{where.column}"
                if where.line
                else f"p.{where.page}"
                if where.page
                else f"#{number}"
            )
            mark = "# " if reading.document.blocks[clause.block].role == "heading" else ""
            shown = ", ".join(
                f"{label} {score:.2f}{'*' * (score >= reading.thresholds[label])}"
                for label, score in scores.items()
                if score >= _SHOWN
            )
            lines.append(
                f"{place:<8} {mark}{plain(clause.text)}{f'  [{shown}]' if shown else ''}\n"
            )
        print("".join(lines), end="")
    say(f"{len(pairs)} clauses, read as {reading.kind}.")
    if gaps := reading.document.gaps:
        raise GdprscanError(f"{file}: " + "; ".join(f"{gap.part}: {gap.cause}" for gap in gaps))
