"""One run of `check`, `diff` or `baseline`, from the paths that were named to a report."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from gdprscan.console import with_progress
from gdprscan.discovery import STANDARD_INPUT, find_documents
from gdprscan.document import Kind, Source
from gdprscan.errors import UnreadableError
from gdprscan.gate import exemptions, sets
from gdprscan.gate.accepting import Accepted
from gdprscan.gate.baseline import Baseline
from gdprscan.gate.compare import compare
from gdprscan.gate.config import Config, load_config
from gdprscan.gate.past import History, Past
from gdprscan.gate.places import absolute, shown
from gdprscan.gate.versions import Scanned, Version, summarise
from gdprscan.results import FailOn, Remark, Report
from gdprscan.scanner import Scanner


@dataclass(frozen=True)
class Options:
    """What the command line says. Where it is silent, the configuration decides."""

    config: Path | None = None
    fail_on: FailOn | None = None
    kind: Kind | None = None
    model: str | None = None
    rules: Sequence[Path] = ()
    jobs: int | None = None


class Run:
    """Finds the documents at once, and loads the model only for `report`."""

    def __init__(self, paths: Sequence[Path], options: Options) -> None:
        self.paths, self.options = paths, options
        self.config = config = load_config(paths, options.config)
        self._accepted = Accepted(config)
        self._excluded = partial(config.matches, config.settings.exclude)
        included = partial(config.matches, config.settings.include)
        self._found = find_documents(paths, included=included, excluded=self._excluded)
        self.documents = [path for path in self._found.documents if not self._accepted.skips(path)]
        self._rule_folders = [*config.rule_folders, *options.rules]
        self._companions = [
            path
            for member in sets.other_members(config, self._found.documents)
            if not self._excluded(path := Path(shown(member))) and not self._accepted.skips(path)
        ]

    @property
    def unjudged_inputs(self) -> list[Path]:
        """The files beside `documents` that a report must not overwrite."""
        return [*set(self._found.documents).difference(self.documents), *self._companions]

    def report(
        self, past: Past | None = None, baseline: Baseline | None = None, keep_text: bool = False
    ) -> Report:
        scanner = Scanner(
            self.options.model or self.config.model,
            rules=self._rule_folders,
            rule_settings=self.config.settings.rules,
            jobs=self.options.jobs,
            keep_text=keep_text or past is not None or baseline is not None,
        )
        self._accepted.verify(scanner.rules)
        scanned = list(self._scan(scanner, past, keep_text))
        named, companions = scanned[: len(self.documents)], scanned[len(self.documents) :]
        remarks = list(self._found.remarks)
        groups = list(sets.groups(self.config, scanned))
        if past:
            remarks += self._compare(scanner, past, named, groups)
        if isinstance(past, History) and baseline:
            remarks += exemptions.in_baseline(past.commit, baseline, scanned)

        results = []
        for document in (*named, *filter(partial(_concerns_the_run, past), companions)):
            remarks += document.remarks
            announce = past is not None and not document.unchanged
            if announce:
                remarks += exemptions.in_comments(document)
            result = self._accepted.suppress(document.now, scanner.rules, announce)
            if baseline and not result.error and Path(result.path) != STANDARD_INPUT:
                judged = baseline.apply(result, document.names, scanner.rules.enabled)
                result = replace(judged, fixed=result.fixed) if past else judged
            results.append(result)
        remarks += self._accepted.finish(self.paths)
        if baseline:
            remarks += baseline.remarks(scanner.tool)
        return Report(
            scanner.tool,
            (*results, *self._found.errors),
            self.options.fail_on or self.config.settings.fail_on,
            tuple(remarks),
            past.label if past else None,
        )

    def _scan(self, scanner: Scanner, past: Past | None, keep_text: bool) -> Iterator[Scanned]:
        """The documents, then the other members of their sets."""
        sources = [
            Source(str(path), _read_once(path), self.options.kind or self.config.kind_of(path))
            for path in self.documents
        ]
        sources += [Source(str(path), kind=self.config.kind_of(path)) for path in self._companions]
        results = with_progress(scanner.scan_all(sources), len(sources), "Checking")
        for result, source in zip(results, sources, strict=True):
            yield summarise(scanner, source, self._accepted.close_gaps(result), past, keep_text)

    def _compare(
        self, scanner: Scanner, past: Past, named: list[Scanned], groups: list[list[Scanned]]
    ) -> list[Remark]:
        """Mark what is known, and return what the change does to the configuration and rules."""
        old_config = self.config
        remarks: list[Remark] = []
        if isinstance(past, History):
            old_config = exemptions.config_at(past.commit, self.paths, self.options.config)
            remarks += exemptions.in_config(old_config, self.config)
            remarks += exemptions.in_rules(past.commit, list(map(absolute, self._rule_folders)))
        documents = [document for group in groups for document in group]
        scan = partial(_scan_earlier, scanner, past, old_config)
        departed = sets.share_earlier(old_config, documents, scan)
        if isinstance(past, History) and past.recheck_unchanged:
            for document in named:
                document.before = None if document.unchanged else document.before
        for group in groups:
            compare(group, departed.get(group[0].now.result.set_name or "", ()))
        return remarks


def _read_once(path: Path) -> bytes | None:
    """Take in what can be read only once. A worker reads any other file for itself."""
    if path == STANDARD_INPUT:
        return sys.stdin.buffer.read()
    return path.read_bytes() if path.is_fifo() else None


def _concerns_the_run(past: Past | None, companion: Scanned) -> bool:
    """A member that was not named is reported if it is unreadable, or has just lost a remedy."""
    result = companion.now.result
    lost = any(found.scope == "document" and found.state == "new" for found in result.findings)
    return result.error is not None or (past is not None and lost)


def _scan_earlier(scanner: Scanner, past: Past, config: Config, place: Path) -> Version | None:
    try:
        result = scanner.scan(replace(past.read(place), kind=config.kind_of(place)))
    except (UnreadableError, OSError):
        return None
    return Version(replace(result, reading=None))
