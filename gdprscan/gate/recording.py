"""Writing a baseline."""

import json
from pathlib import Path

from gdprscan.discovery import STANDARD_INPUT
from gdprscan.errors import GdprscanError
from gdprscan.files import replacing
from gdprscan.gate.baseline import NAME, Baseline, Contents, Record, find_baseline
from gdprscan.gate.places import absolute, relative, repository_root, shown
from gdprscan.gate.rewording import words_of
from gdprscan.gate.run import Run
from gdprscan.results import DocumentResult, Tool


def record(run: Run, path: Path | None) -> str:
    """Write the run's findings to the baseline, keeping other files' entries. Say what was done."""
    if STANDARD_INPUT in run.paths:
        raise GdprscanError("a baseline is keyed on paths, and standard input has none")
    path = path or find_baseline(run.paths) or _home(run) / NAME
    old = Baseline(path) if path.exists() and path.stat().st_size else None
    report = run.report()
    if problems := [f"\n  {it.path}: {it.problem}" for it in report.documents if it.problem]:
        raise GdprscanError(
            f"the baseline was not written, since not everything could be checked:"
            f"{''.join(problems)}\nMend that, or list it as `unchecked` in gdprscan.toml."
        )
    folder = absolute(path).parent
    recorded = {relative(result.path, folder): _records(result) for result in report.documents}
    kept = old.kept_beside(report.documents, run.paths) if old else {}
    # Entries that are kept stem from the earlier model and rules, so the file goes on saying so.
    writer = old.contents if old and any(kept.values()) else report.tool
    _write(path, writer, kept | recorded)
    lines = [f"{remark.path}: {remark.message}" for remark in report.remarks]
    findings = _counted(sum(map(len, recorded.values())), "finding")
    others = f", and kept the entries of {_counted(len(kept), 'other')}" if kept else ""
    done = f"Recorded {findings} of {_counted(len(recorded), 'document')}{others}"
    return "\n".join([*lines, f"{done} in {shown(path)}."])


def _home(run: Run) -> Path:
    """The folder in which `check` will find the file, wherever it is run from."""
    if run.config.path and absolute(run.paths[0]).is_relative_to(run.config.root):
        return run.config.root
    return repository_root(run.paths[0]) or Path.cwd()


def _write(path: Path, writer: Contents | Tool, documents: dict[str, list[Record]]) -> None:
    documents = dict(sorted(documents.items()))
    contents = Contents(version=1, model=writer.model, rules=writer.rules, documents=documents)
    text = json.dumps(contents.model_dump(exclude_defaults=True), indent=2, ensure_ascii=False)
    with replacing(path) as scratch:
        scratch.write_bytes(f"{text}\n".encode(errors="backslashreplace"))


def _records(result: DocumentResult) -> list[Record]:
    records = [
        Record(rule=found.rule, severity=found.gravity, scope=found.scope, text=found.text)
        for found in result.findings
        if found.state != "suppressed"
    ]
    return sorted(records, key=lambda it: (it.rule, words_of(it.text), it.severity, it.text))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
