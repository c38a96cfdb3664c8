"""The pipeline from a file to its findings. The CLI, the Python API and `bench` all use it."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Literal

from gdprscan import __version__
from gdprscan.clauses import split_clauses
from gdprscan.discovery import find_documents
from gdprscan.document import Kind, Source
from gdprscan.errors import GdprscanError, UnreadableError
from gdprscan.highlights import highlight
from gdprscan.kinds import detect_kind
from gdprscan.language import keep_english
from gdprscan.models import open_model
from gdprscan.models.model import Model
from gdprscan.nlp import english
from gdprscan.readers import read_document
from gdprscan.results import (
    DocumentResult,
    FailOn,
    Finding,
    Reading,
    Report,
    Severity,
    Statement,
    Tool,
)
from gdprscan.rules import RuleSet, load_rules
from gdprscan.rules.engine import Engine
from gdprscan.workers import scan_in_workers, usable_cores


class Scanner:
    """Checks documents with one model and one set of rules.

    `keep_text` keeps each result's `reading`: the whole document, its clauses and their scores.
    Without `apply_rules` there are scores but no findings, and a model may have any labels.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | Model = "encoder",
        *,
        rules: Sequence[str | os.PathLike[str]] = (),
        rule_settings: Mapping[str, Severity | Literal["on", "off"]] | None = None,
        jobs: int | None = 1,
        screen: bool = True,
        keep_text: bool = False,
        apply_rules: bool = True,
    ) -> None:
        self.rules = load_rules([Path(folder) for folder in rules], rule_settings or {})
        if not isinstance(model, Model):
            model = open_model(os.fspath(model), self.rules, screen=screen)
        self.model = model
        self.jobs = jobs or usable_cores()
        self.keep_text = keep_text
        self.apply_rules = apply_rules
        for rule, labels in self.rules.labels_needed().items() if apply_rules else ():
            if lacking := sorted(labels - self.model.thresholds.keys()):
                raise GdprscanError(
                    f"the rule {rule} needs the label {lacking[0]!r}, but {model.name} has "
                    f"only {', '.join(self.model.thresholds)}. Use another model, or switch the "
                    "rule off in the configuration."
                )

    @property
    def tool(self) -> Tool:
        return Tool(__version__, self.model.version, self.rules.version)

    def check(
        self,
        *paths: str | os.PathLike[str],
        kind: Kind | None = None,
        fail_on: FailOn = "warning",
    ) -> Report:
        """Check files, and the notices and terms in folders."""
        found = find_documents([Path(path) for path in paths])
        sources = [Source(str(path), kind=kind) for path in found.documents]
        return Report(self.tool, (*self.scan_all(sources), *found.errors), fail_on, found.remarks)

    def check_text(self, text: str, *, kind: Kind | None = None) -> DocumentResult:
        """Check plain text or Markdown."""
        return self.scan(Source("-", text.encode(), kind))

    def scan_all(self, sources: Iterable[Source]) -> Iterator[DocumentResult]:
        """Yield each source's result, in order."""
        sources = list(sources)
        workers = min(self.jobs, len(sources))
        if workers < 2:
            return map(self.scan, sources)
        # A first run builds the model here, once, and forked workers share what is loaded.
        self.model.classifier()
        english()
        one_core = copy(self)
        one_core.jobs = 1
        return scan_in_workers(one_core.scan, sources, workers)

    def scan(self, source: Source) -> DocumentResult:
        """Check one document. One that cannot be judged gives a result with `error` set."""
        try:
            reading = self.read(source)
        except UnreadableError as error:
            return DocumentResult(source.path, error=str(error), language=error.language)
        findings, satisfied = (
            _engine(self.rules).run(reading) if self.apply_rules else ((), frozenset[str]())
        )
        return DocumentResult(
            source.path,
            kind=reading.kind,
            language="en",
            sha256=reading.document.sha256,
            clauses=len(reading.clauses),
            findings=tuple(self._explain(finding, reading.kind) for finding in findings),
            statements=tuple(
                Statement(index, clause.text, labels, clause.location)
                for index, clause in enumerate(reading.clauses)
                if (labels := reading.labels(index))
            ),
            satisfied=satisfied,
            comments=reading.document.comments,
            gaps=reading.document.gaps,
            reading=reading if self.keep_text else None,
        )

    def read(self, source: Source) -> Reading:
        """Read, split and score one document, without applying the rules."""
        document = keep_english(read_document(source))
        kind = source.kind or detect_kind(document)
        clauses = split_clauses(document)
        scores = self.model.score([clause.text for clause in clauses], kind, self.jobs)
        return Reading(document, kind, clauses, tuple(scores), self.model.thresholds)

    def _explain(self, finding: Finding, kind: Kind) -> Finding:
        if finding.label is None or finding.scope == "document":
            return finding
        weights = self.model.weigh(finding.text, kind, finding.label)
        return replace(finding, highlights=highlight(finding.text, weights, finding.highlights))


_engines: dict[str, Engine] = {}


def _engine(rules: RuleSet) -> Engine:
    """Compiled once in each process, however often the scanner is unpickled there."""
    if rules.version not in _engines:
        _engines[rules.version] = Engine(rules)
    return _engines[rules.version]
