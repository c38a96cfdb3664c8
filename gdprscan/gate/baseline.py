"""The file of findings that a team has recorded as known."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from gdprscan.document import Location
from gdprscan.errors import GdprscanError
from gdprscan.files import read_text
from gdprscan.fingerprints import fingerprint
from gdprscan.gate.matching import Entry, entry_for, match, reworded_from
from gdprscan.gate.places import absolute, relative, shown
from gdprscan.gate.rewording import words_of
from gdprscan.gate.stored import Table, nearest, validate
from gdprscan.results import DocumentResult, Finding, Remark, Severity, Tool
from gdprscan.rules import Rule

NAME = "gdprscan-baseline.json"
_REFRESH = "Run `gdprscan baseline` to bring it up to date."
# How many vanished paths are tried for a document that may have been renamed.
_RENAME_CANDIDATES = 20


class Record(Table):
    rule: str
    severity: Severity
    scope: Literal["clause", "document"] = "clause"
    text: str

    def entry(self) -> Entry:
        words = words_of(self.text) if self.scope == "clause" else ""
        return Entry(self.rule, self.severity, self.text, words)


class Contents(Table):
    version: Literal[1]
    model: str
    rules: str
    documents: dict[str, list[Record]]


def find_baseline(paths: Sequence[Path]) -> Path | None:
    return nearest(paths, lambda at: at / NAME if (at / NAME).is_file() else None, "--baseline")


def parse_baseline(text: str, path: Path) -> Contents:
    try:
        return validate(Contents, json.loads(text), path)
    except json.JSONDecodeError as error:
        raise GdprscanError(
            f"{shown(path)} is not a baseline: {error}. Mend it, or delete it and run "
            "`gdprscan baseline` again."
        ) from error


class Baseline:
    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise GdprscanError(f"there is no baseline {path}; `gdprscan baseline` writes one")
        self.contents = parse_baseline(read_text(path), path)
        self.path = absolute(path)
        self._remarks: list[Remark] = []

    def apply(
        self, result: DocumentResult, names: frozenset[str], rules: Sequence[Rule]
    ) -> DocumentResult:
        """Mark the findings that are recorded as known, and add the records that are gone."""
        name = relative(result.path, self.path.parent)
        if name not in self.contents.documents and (earlier := self._adopt(result, names)):
            self._remark(f"it lists {name} under its earlier name, {earlier}. {_REFRESH}")
            name = earlier
        records = self.contents.documents.get(name, [])
        before = [record.entry() for record in records]
        findings = list(result.findings)
        # A finding that is known already takes its record first, which an extra copy then lacks.
        order = sorted(range(len(findings)), key=lambda at: findings[at].state != "known")
        now = [
            entry_for(findings[at])._replace(suppressed=findings[at].state == "suppressed")
            for at in order
        ]
        matches = match(now, before, names)
        for position, (earlier_at, known) in matches.items():
            finding = findings[order[position]]
            if finding.state == "new":
                was = finding.previous_text or reworded_from(now[position], before[earlier_at])
                state: Literal["new", "known"] = "known" if known else "new"
                findings[order[position]] = replace(finding, state=state, previous_text=was)
        used = {found.earlier for found in matches.values()}
        # In a document that was read only in part, a record may stand in the other part.
        gone = [record for at, record in enumerate(records) if at not in used and not result.gaps]
        if gone:
            self._remark(f"{_entries(len(gone))} for {name} that this run did not find. {_REFRESH}")
        by_id = {rule.id: rule for rule in rules}
        fixed = [_as_finding(record, by_id[record.rule]) for record in gone if record.rule in by_id]
        return replace(result, findings=tuple(findings), fixed=tuple(fixed))

    def remarks(self, tool: Tool) -> Iterator[Remark]:
        """What the run has shown about the baseline itself."""
        for what, then, now in (
            ("model", self.contents.model, tool.model),
            ("rules", self.contents.rules, tool.rules),
        ):
            if then != now:
                self._remark(
                    f"it was written with the {what} {then}, and this run uses {now}, so findings "
                    f"may come or go in text that has not changed. {_REFRESH}"
                )
        for name, entries in self._vanished.items():
            self._remark(f"{_entries(len(entries))} for {name}, which no longer exists. {_REFRESH}")
        return iter(self._remarks)

    def kept_beside(
        self, results: Sequence[DocumentResult], folders: Sequence[Path]
    ) -> dict[str, list[Record]]:
        """The records that a new baseline of `results`, found in `folders`, must not lose."""
        kept = dict(self.contents.documents)
        for result in results:
            if kept.pop(relative(result.path, self.path.parent), None) is None:
                kept.pop(self._adopt(result, frozenset()) or "", None)
        return {
            name: records
            for name, records in kept.items()
            if (path := absolute(self.path.parent / name)).exists()
            or not any(path.is_relative_to(absolute(folder)) for folder in folders)
        }

    @cached_property
    def _vanished(self) -> dict[str, list[Entry]]:
        """Here a finding about a whole document counts by its quote, as any may share its rule."""
        return {
            name: [record.entry()._replace(words=words_of(record.text)) for record in records]
            for name, records in self.contents.documents.items()
            if records and not (self.path.parent / name).exists()
        }

    def _adopt(self, result: DocumentResult, names: frozenset[str]) -> str | None:
        """The vanished path whose records are mostly this document's findings, if there is one."""
        if not self._vanished or not result.findings:
            return None
        now = [entry_for(found)._replace(words=words_of(found.text)) for found in result.findings]
        words = {entry.words for entry in now}

        def promise(name: str) -> tuple[int, bool]:
            shared = sum(entry.words in words for entry in self._vanished[name])
            return shared, Path(name).name == Path(result.path).name

        for name in sorted(self._vanished, key=promise, reverse=True)[:_RENAME_CANDIDATES]:
            known = sum(found.known for found in match(now, self._vanished[name], names).values())
            if 2 * known >= min(len(now), len(self._vanished[name])):
                del self._vanished[name]
                return name
        return None

    def _remark(self, message: str) -> None:
        self._remarks.append(Remark("baseline", message, shown(self.path)))


def _entries(count: int) -> str:
    return "it has 1 entry" if count == 1 else f"it has {count} entries"


def _as_finding(record: Record, rule: Rule) -> Finding:
    return Finding(
        rule=rule.id,
        severity=record.severity,
        articles=rule.articles,
        requirement=rule.requirement,
        message=rule.message,
        why=rule.why,
        advice=rule.advice,
        wording=rule.wording,
        sources=rule.sources,
        scope=record.scope,
        text=record.text,
        location=Location(),
        clause=None,
        highlights=(),
        confidence=1.0,
        label=None,
        fingerprint=fingerprint(rule.id, record.text if record.scope == "clause" else ""),
        state="known",
    )
