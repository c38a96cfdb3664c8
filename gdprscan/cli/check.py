"""`check`, `diff` and `baseline`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gdprscan.cli import options
from gdprscan.console import say
from gdprscan.errors import GdprscanError

if TYPE_CHECKING:
    from gdprscan.gate.past import Past
    from gdprscan.gate.run import Run


def check(
    paths: options.Paths,
    format: options.Format = "text",
    outputs: options.Outputs = None,
    fail_on: options.FailOn = None,
    since: options.Since = None,
    pre_commit: options.PreCommit = False,
    baseline: options.Baseline = None,
    no_baseline: options.NoBaseline = False,
    config: options.Config = None,
    kind: options.Kind = None,
    model: options.Model = None,
    rules: options.Rules = None,
    jobs: options.Jobs = None,
) -> None:
    """Check files, and the notices and terms in folders.

    Exits 0 if they pass, 1 on findings, and 2 if something could not be checked.
    """
    from gdprscan.gate.past import before_this_commit, history_since
    from gdprscan.gate.run import Options, Run

    run = Run(paths, Options(config, fail_on, kind, model, rules or (), jobs))
    past = None
    if since is not None:
        past = history_since(since, paths)
    elif pre_commit:
        past = before_this_commit(paths)
    _report(run, past, baseline, no_baseline, format, outputs or [], paths)


def diff(
    old: Annotated[Path, typer.Argument(help="The earlier version, in any format.")],
    new: Annotated[Path, typer.Argument(help="The version to judge.")],
    format: options.Format = "text",
    outputs: options.Outputs = None,
    fail_on: options.FailOn = None,
    baseline: options.Baseline = None,
    no_baseline: options.NoBaseline = False,
    config: options.Config = None,
    kind: options.Kind = None,
    model: options.Model = None,
    rules: options.Rules = None,
    jobs: options.Jobs = None,
) -> None:
    """Show what a new version brings in and what it fixes. Only what it brings in fails."""
    from gdprscan.gate.past import old_file
    from gdprscan.gate.run import Options, Run

    past = old_file(old, new)
    run = Run([new], Options(config, fail_on, kind, model, rules or (), jobs))
    _report(run, past, baseline, no_baseline, format, outputs or [], [old, new])


def baseline(
    paths: options.Paths,
    file: Annotated[
        Path | None,
        typer.Option(
            "--baseline",
            "--output",
            "-o",
            metavar="FILE",
            help="The file to write.",
            show_default="gdprscan-baseline.json",
        ),
    ] = None,
    config: options.Config = None,
    kind: options.Kind = None,
    model: options.Model = None,
    rules: options.Rules = None,
    jobs: options.Jobs = None,
) -> None:
    """Record today's findings as known, so that `check` fails only on later ones."""
    from gdprscan.gate.recording import record
    from gdprscan.gate.run import Options, Run

    say(record(Run(paths, Options(config, None, kind, model, rules or (), jobs)), file))


def _report(
    run: "Run",
    past: "Past | None",
    baseline: Path | None,
    no_baseline: bool,
    format: str,
    outputs: Sequence[Path],
    named: Sequence[Path],
) -> None:
    from gdprscan import reports
    from gdprscan.gate.baseline import Baseline, find_baseline

    baseline = None if no_baseline else baseline or find_baseline(run.paths)
    reports.check_outputs(outputs, run.documents)
    inputs = {path.resolve() for path in (*named, *run.unjudged_inputs, baseline) if path}
    for output in outputs:
        if output.resolve() in inputs:
            raise GdprscanError(f"{output} is an input of this run; name the report otherwise")
    known = Baseline(baseline) if baseline else None
    report = run.report(past, known, reports.needs_text(outputs))
    reports.print_report(report, format)
    for output in outputs:
        reports.write_report(report, output)
    raise typer.Exit(report.exit_code)
