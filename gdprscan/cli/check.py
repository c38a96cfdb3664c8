from pathlib import Path
from typing import Annotated

import typer

from gdprscan.document import Kind
from gdprscan.results import FailOn


def check(
    paths: list[Path],
    format: str = "text",
    outputs: Annotated[list[Path] | None, typer.Option("--output", "-o")] = None,
    fail_on: FailOn = "warning",
    kind: Kind | None = None,
    model: str = "encoder",
    rules: list[Path] | None = None,
    jobs: int | None = None,
) -> None:
    """Check files, and the notices and terms in folders."""
    import sys

    from gdprscan import reports
    from gdprscan.console import with_progress
    from gdprscan.discovery import STANDARD_INPUT, find_documents
    from gdprscan.document import Source
    from gdprscan.results import Report
    from gdprscan.scanner import Scanner

    outputs = outputs or []
    found = find_documents(paths)
    reports.check_outputs(outputs, found.documents)
    scanner = Scanner(model, rules=rules or (), jobs=jobs, keep_text=reports.needs_text(outputs))
    sources = [
        Source(str(path), sys.stdin.buffer.read() if path == STANDARD_INPUT else None, kind)
        for path in found.documents
    ]
    results = with_progress(scanner.scan_all(sources), len(sources), "Checking")
    report = Report(scanner.tool, (*results, *found.errors), fail_on, found.remarks)
    reports.print_report(report, format)
    for output in outputs:
        reports.write_report(report, output)
    raise typer.Exit(report.exit_code)


def diff() -> None:
    raise NotImplementedError


def baseline() -> None:
    raise NotImplementedError
