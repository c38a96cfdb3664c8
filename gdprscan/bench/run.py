"""Runs a plan's rows and checks."""

import platform
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context

from gdprscan import __version__
from gdprscan.bench import checks, speed
from gdprscan.bench.checks import Check, Measurement
from gdprscan.bench.plan import Plan
from gdprscan.bench.rows import RowResult, measure, planned_rows
from gdprscan.console import say
from gdprscan.errors import GdprscanError
from gdprscan.workers import usable_cores


@dataclass(frozen=True)
class Results:
    version: str
    machine: str
    rows: list[RowResult]
    checks: list[Measurement]
    schema_version: int = 1


def run_plan(plan: Plan) -> Results:
    rows = [] if plan.speed and not plan.full else list(planned_rows(plan))
    planned = _planned_checks(plan)
    names = [*(row.name for row in rows), *planned]
    if unknown := set(plan.only) - set(names):
        raise GdprscanError(f"--only {min(unknown)}: these options offer {', '.join(names)}")
    # A fault in the data is the run's, and no one row's.
    plan.test_sets()
    results = Results(__version__, f"{platform.machine()}, {usable_cores()} cores", [], [])
    for row in filter(lambda row: plan.wants(row.name), rows):
        say(f"Measuring {row.name}")
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            results.rows.append(process.submit(measure, row, plan).result())
    for name in filter(plan.wants, planned):
        say(f"Measuring {name}")
        try:
            results.checks.extend(planned[name](plan))
        except GdprscanError as error:
            results.checks.append(Measurement(name, None, detail=str(error)))
    return results


def _planned_checks(plan: Plan) -> dict[str, Check]:
    planned: dict[str, Check] = {}
    if plan.speed:
        planned["start-up"] = speed.start_up
        planned["long-pdf"] = speed.long_pdf
        planned["many-documents"] = speed.many_documents
        planned["throughput"] = speed.throughput
    if plan.full or not (plan.speed or plan.data):
        planned["highlights"] = checks.faithfulness
        planned["screen"] = checks.screen
    if plan.full or plan.claudette:
        planned["claudette"] = checks.claudette
    if plan.full:
        planned["notices"] = checks.notices
        planned["parity"] = partial(checks.parity, plan.model)
        if plan.model == "encoder":
            planned["llama-parity"] = partial(checks.parity, "llama")
    return planned
