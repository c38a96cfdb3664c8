"""What a change does to the gate itself. It takes effect, but a reviewer is told."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from gdprscan.errors import GdprscanError
from gdprscan.files import decode
from gdprscan.gate.baseline import Baseline, parse_baseline
from gdprscan.gate.config import Config, Settings, load_config, read_if_present
from gdprscan.gate.git import Commit
from gdprscan.gate.matching import match
from gdprscan.gate.places import relative, shown
from gdprscan.gate.versions import Scanned
from gdprscan.results import RANK, Remark

_remark = partial(Remark, "exemption-added")
_LONGEST_QUOTE = 200


def config_at(commit: Commit, paths: Sequence[Path], named: Path | None) -> Config:
    """The configuration as it was. One that cannot be read granted no exemptions."""
    try:
        return load_config(paths, named, partial(_text_at, commit))
    except GdprscanError:
        return Config(commit.root)


def in_config(old: Config, new: Config) -> Iterator[Remark]:
    if path := new.path or old.path:
        if old.path and new.path and old.root != new.root:
            yield _remark(f"the change puts this file in place of {shown(old.path)}", shown(path))
        for change in _changes(old.settings, new.settings):
            yield _remark(f"the change {change}", shown(path))


def in_rules(commit: Commit, folders: Sequence[Path]) -> Iterator[Remark]:
    """A rule file can replace a shipped rule, so any change to one may weaken the gate."""
    for folder in folders:
        if not folder.is_relative_to(commit.root):
            continue
        for path in sorted({*commit.files_under(folder), *folder.rglob("*")}):
            if path.suffix.lower() in (".yaml", ".yml"):
                old, new = _text_at(commit, path), read_if_present(path)
                if old != new:
                    verb = "adds" if old is None else "deletes" if new is None else "edits"
                    yield _remark(f"the change {verb} this rule file", shown(path))


def in_baseline(
    commit: Commit, baseline: Baseline, documents: Sequence[Scanned]
) -> Iterator[Remark]:
    folder = baseline.path.parent
    if not folder.is_relative_to(commit.root):
        return
    try:
        old = parse_baseline(_text_at(commit, baseline.path) or "", baseline.path).documents
    except GdprscanError:
        old = {}
    earlier_names = {
        relative(document.now.result.path, folder): relative(document.place, folder)
        for document in documents
        if document.place
    }
    for name, records in baseline.contents.documents.items():
        before = old.get(name) or old.get(earlier_names.get(name, name), [])
        if records == before:
            continue
        now = [record.entry() for record in records]
        matches = match(now, [record.entry() for record in before], frozenset())
        for at, entry in enumerate(now):
            if at not in matches or not matches[at].known:
                quote = f": {quoted(entry.text)}" if entry.words else ""
                message = f"the change adds a baseline entry for {entry.rule} in {name}{quote}"
                yield _remark(message, shown(baseline.path))


def in_comments(document: Scanned) -> Iterator[Remark]:
    before = document.before.directives if document.before else []
    earlier = Counter((directive.rule, directive.reason) for directive in before)
    for directive in document.now.directives:
        earlier[directive.rule, directive.reason] -= 1
        if earlier[directive.rule, directive.reason] < 0:
            message = f"the change adds a comment that suppresses {directive.rule}"
            path = document.now.result.path
            yield _remark(f"{message}: {directive.reason}", path, directive.line)


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[:_LONGEST_QUOTE]}…”"


def _text_at(commit: Commit, path: Path) -> str | None:
    if not path.is_relative_to(commit.root):
        return read_if_present(path)
    return decode(commit.read(path)) if commit.has(path) else None


def _changes(old: Settings, new: Settings) -> Iterator[str]:
    if RANK[new.fail_on] > RANK[old.fail_on]:
        yield f"raises fail-on from {old.fail_on} to {new.fail_on}"
    if new.model != old.model:
        yield f"replaces the model {old.model} with {new.model}"
    yield from (f"excludes {it}" for it in new.exclude if it not in old.exclude)
    yield from (f"no longer includes {it}" for it in old.include if it not in new.include)
    for folder in dict.fromkeys(old.rule_folders + new.rule_folders):
        if folder not in old.rule_folders or folder not in new.rule_folders:
            yield f"{'adds' if folder in new.rule_folders else 'drops'} the rule folder {folder}"
    for rule in old.rules | new.rules:
        before, after = old.rules.get(rule), new.rules.get(rule)
        strictest = after == "error" or (after == "on" and before in (None, "off"))
        if before != after and not strictest and before != "off":
            yield f"sets the rule {rule} to {after or 'its default'}"
    for pattern in old.kinds | new.kinds:
        if old.kinds.get(pattern) != new.kinds.get(pattern):
            yield f"sets the kind of {pattern} to {new.kinds.get(pattern, 'be detected')}"
    for name, members in new.sets.items():
        if joined := [member for member in members if member not in old.sets.get(name, ())]:
            yield f"adds {', '.join(joined)} to the set {name}"
    for entry in new.suppress:
        if entry not in old.suppress:
            clause = f" for {quoted(entry.text)}" if entry.text else ""
            yield f"suppresses {entry.rule} in {entry.path}{clause}: {entry.reason}"
    for accepted in new.unchecked:
        if accepted not in old.unchecked:
            parts = f"{', '.join(accepted.parts)} of " if accepted.parts else ""
            yield f"accepts {parts}{accepted.path} as unchecked: {accepted.reason}"
