"""What the gate keeps of a document and of its earlier version, once their text is dropped."""

import hashlib
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from gdprscan.document import Source
from gdprscan.errors import UnreadableError
from gdprscan.gate.alignment import align
from gdprscan.gate.matching import Entry, entry_for
from gdprscan.gate.past import Past
from gdprscan.gate.rewording import own_names
from gdprscan.gate.suppressions import Directive, covering, has_directives, read_directives
from gdprscan.readers import read_document
from gdprscan.results import DocumentResult, Reading, Remark
from gdprscan.rules.engine import Engine
from gdprscan.scanner import Scanner


@dataclass
class Version:
    result: DocumentResult
    directives: list[Directive] = field(default_factory=list)
    # The headings above each flagged clause and the clause before it, by its index.
    surroundings: Mapping[int | None, Hashable] = field(default_factory=dict)

    def entries(self) -> list[Entry]:
        findings = self.result.findings
        return [
            entry_for(finding)._replace(
                suppressed=directive is not None, surroundings=self.surroundings.get(finding.clause)
            )
            for finding, directive in zip(
                findings, covering(findings, self.directives), strict=True
            )
        ]


@dataclass
class Scanned:
    now: Version
    before: Version | None = None
    # Where the earlier version stood, which decides the set that it was in.
    place: Path | None = None
    # Whether it has the same bytes and the same path as before.
    unchanged: bool = False
    names: frozenset[str] = frozenset()
    previous_texts: Mapping[int | None, str] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)


def summarise(
    scanner: Scanner, source: Source, result: DocumentResult, past: Past | None, keep_text: bool
) -> Scanned:
    """Take from `result.reading` all that comparing needs, so that the text need not be kept."""
    reading = result.reading
    scanned = Scanned(Version(result if keep_text else replace(result, reading=None)))
    if has_directives(result.comments):
        document = reading.document if reading else read_document(source)
        directives, scanned.remarks = read_directives(source, document, scanner.rules.paths)
        scanned.now.directives = directives
    if reading is None:
        return scanned
    scanned.names = own_names(reading)
    scanned.now.surroundings = _surroundings(result, reading)
    if past is None:
        return scanned
    scanned.place = past.place_of(reading.document)
    try:
        if scanned.place:
            _add_earlier(scanned, scanner, reading, past.read(scanned.place))
        elif result.findings:
            message = f"it is not in {past.label}, so none of its findings is known from there"
            scanned.remarks.append(Remark("baseline", message, result.path))
    except UnreadableError as error:
        message = f"its version in {past.label} cannot be read, so every finding is new: {error}"
        scanned.remarks.append(Remark("baseline", message, result.path))
    return scanned


def _add_earlier(scanned: Scanned, scanner: Scanner, reading: Reading, source: Source) -> None:
    if hashlib.sha256(source.data or b"").hexdigest() == reading.document.sha256:
        scanned.before = replace(scanned.now)
        scanned.unchanged = scanned.place == Path(reading.document.path).resolve()
        return
    old, previous_texts = align(
        scanner.read(replace(source, kind=reading.kind)), reading, scanned.names
    )
    findings, satisfied = Engine(scanner.rules).run(old)
    result = DocumentResult(source.path, findings=findings, satisfied=satisfied)
    directives, _ = read_directives(source, old.document, scanner.rules.paths)
    scanned.before = Version(result, directives, _surroundings(result, old))
    flagged = {finding.clause for finding in scanned.now.result.findings}
    scanned.previous_texts = {at: text for at, text in previous_texts.items() if at in flagged}


def _surroundings(result: DocumentResult, reading: Reading) -> dict[int | None, Hashable]:
    clauses = reading.clauses
    return {
        at: hash((clauses[at].headings, at and clauses[at - 1].text))
        for finding in result.findings
        if (at := finding.clause) is not None
    }
