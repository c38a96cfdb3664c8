"""Times the installed command against yardsticks measured in the same run."""

import json
import statistics
import subprocess
import sys
import textwrap
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from gdprscan.bench.checks import Measurement, torch_scorer
from gdprscan.bench.plan import Plan
from gdprscan.bench.rows import STUDY
from gdprscan.errors import GdprscanError, needs_extra
from gdprscan.labelled.documents import gather, read_index
from gdprscan.labelled.examples import Example
from gdprscan.scanner import Scanner

_LINES_A_PAGE = 50


@dataclass(frozen=True)
class Timing:
    seconds: float
    # The largest resident size of any one of its processes.
    memory_mb: float
    output: bytes


def throughput(plan: Plan) -> Iterator[Measurement]:
    paths = [source.path for source in plan.test_documents]
    Scanner(plan.model).model.classifier()
    timing = _check(plan, *paths)
    clauses = sum(document["clauses"] for document in json.loads(timing.output)["documents"])
    ours = clauses / timing.seconds
    detail = f"{ours:,.0f} clauses a second over {len(paths)} documents, against"

    score = torch_scorer(STUDY)
    rows = [Example(text=text, labels=frozenset()) for text in plan.timing_sample(500)]
    score(rows[0])
    started = time.perf_counter()
    for row in rows:
        score(row)
    study = len(rows) / (time.perf_counter() - started)
    what = "The whole command against"
    yield Measurement(
        f"{what} the study's recipe", ours / study, "x", "100x", f"{detail} {study:.1f}"
    )

    scanner = Scanner(STUDY, apply_rules=False, jobs=None)
    texts, classifier = plan.timing_sample(1500), scanner.model.classifier()
    started = time.perf_counter()
    classifier.score(texts, "privacy", scanner.jobs)
    int8 = len(texts) / (time.perf_counter() - started)
    what += " that model as int8 on every clause"
    yield Measurement(what, ours / int8, "x", "8x", f"{detail} {int8:.0f}")


def start_up(plan: Plan) -> Iterator[Measurement]:
    # spaCy imports torch where it is installed, which would flatter us.
    blank = "import sys; sys.modules['torch'] = None; import spacy; spacy.blank('en')"
    with TemporaryDirectory() as folder:
        pdf = _write_pdf(plan.clauses, 10, Path(folder))
        pairs = [(_check(plan, pdf).seconds, _time("-c", blank).seconds) for _ in range(7)]
    ours, spacy = map(statistics.median, zip(*pairs, strict=True))
    yield Measurement(
        'A ten-page PDF from a cold process, against loading spacy.blank("en")',
        ours / spacy,
        "x",
        "at most 1.5x",
        f"{ours:.2f} s against {spacy:.2f} s",
    )
    for command in ("--help", "--version", "rules explain implied-consent"):
        seconds = [_time("-m", "gdprscan", *command.split()).seconds for _ in range(5)]
        yield Measurement(f"gdprscan {command}", statistics.median(seconds), " s", "about 0.3 s")


def long_pdf(plan: Plan) -> Iterator[Measurement]:
    with TemporaryDirectory() as folder:
        short, long = (_check(plan, _write_pdf(plan.clauses, n, Path(folder))) for n in (100, 1000))
    yield Measurement(
        "1,000 pages in one PDF, against 100",
        long.seconds / short.seconds,
        "x",
        "at most 11x, under 1 GB",
        f"{long.seconds:.1f} s and {long.memory_mb:.0f} MB, against {short.seconds:.1f} s",
    )


def many_documents(plan: Plan) -> Iterator[Measurement]:
    sources = plan.test_documents + gather(read_index("train"), plan.documents)
    paths = [source.path for source in sources[:1000]]
    one, two = (_check(plan, *paths[:100], "--jobs", jobs) for jobs in "12")
    many = _check(plan, *paths, "--jobs", "2")
    yield Measurement(
        "Memory for 1,000 documents, against 100",
        many.memory_mb / two.memory_mb,
        "x",
        "flat",
        f"{many.memory_mb:.0f} MB in {many.seconds:.0f} s, against {two.memory_mb:.0f} MB",
    )
    yield Measurement(
        "Two jobs against one, on 100 documents",
        one.seconds / two.seconds,
        "x",
        "at least 1.7x",
        f"{two.seconds:.1f} s against {one.seconds:.1f} s",
    )


def _check(plan: Plan, *arguments: str) -> Timing:
    return _time("-m", "gdprscan", "check", "--model", plan.model, "--format", "json", *arguments)


def _time(*arguments: str) -> Timing:
    with needs_extra("train", "measuring memory"):
        import psutil

    started, memory = time.perf_counter(), 0
    with psutil.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        output = None
        while output is None:
            with suppress(psutil.Error):
                memory = max(memory, *(p.memory_info().rss for p in (process, *process.children())))
            with suppress(subprocess.TimeoutExpired):
                output = process.communicate(timeout=0.25)[0]
    if not output and process.returncode:
        raise GdprscanError(f"`{' '.join(arguments[:3])}` failed with status {process.returncode}")
    return Timing(time.perf_counter() - started, memory / 2**20, output)


def _write_pdf(clauses: Sequence[str], pages: int, folder: Path) -> str:
    """A PDF of the test documents' text, a sentence to a paragraph."""
    from pypdf import PdfWriter
    from pypdf.generic import DictionaryObject, NameObject, StreamObject

    def dictionary(**entries: str | DictionaryObject) -> DictionaryObject:
        return DictionaryObject(
            (NameObject(f"/{key}"), NameObject(f"/{value}") if isinstance(value, str) else value)
            for key, value in entries.items()
        )

    font = dictionary(
        Type="Font", Subtype="Type1", BaseFont="Helvetica", Encoding="WinAnsiEncoding"
    )
    lines = chain.from_iterable([*textwrap.wrap(text, 100), ""] for text in cycle(clauses))
    writer = PdfWriter()
    for _ in range(pages):
        shown = "".join(
            f"<{line.encode('cp1252', 'ignore').hex()}> ' " for line in islice(lines, _LINES_A_PAGE)
        )
        content = StreamObject()
        content.set_data(f"BT /F 10 Tf 14 TL 55 790 Td {shown} ET".encode())
        page = writer.add_blank_page(595, 842)
        page[NameObject("/Resources")] = dictionary(Font=dictionary(F=font))
        page.replace_contents(content)  # type: ignore[arg-type]
    path = folder / f"privacy-{pages}.pdf"
    writer.write(path)
    return str(path)
