"""A document's text laid out for the HTML report, with each finding beside its clause."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from gdprscan.document import Block
from gdprscan.reports.pieces import Piece, key_words
from gdprscan.reports.summary import by_clause
from gdprscan.results import RANK, DocumentResult, Finding, Reading

# A browser can skip the layout of a passage that is out of sight, if passages are short.
_LONGEST_PASSAGE = 100
_MOST_COLUMNS = 12


class Run(NamedTuple):
    """A stretch of a block's text. A clause that the report refers to is a run of its own."""

    pieces: Sequence[Piece]
    clause: int | None = None
    findings: Sequence[Finding] = ()


class Paragraph(NamedTuple):
    block: Block
    runs: Sequence[Run]


class Line(NamedTuple):
    """One paragraph, or one table row with the paragraphs of each cell."""

    cells: Sequence[Sequence[Paragraph]]
    is_row: bool
    # Set where a page of a PDF begins.
    page: int | None = None


@dataclass(slots=True)
class Passage:
    """A line with findings, and the lines after it, which fill the space beside those findings."""

    first: Line
    findings: Sequence[Finding]
    rest: list[Line] = field(default_factory=list)


class Sheet:
    """One document in the report. Its findings are numbered in the order that they appear."""

    def __init__(self, result: DocumentResult, anchor: str) -> None:
        self.result = result
        self.anchor = anchor
        self._in_text: dict[int, list[Finding]] = defaultdict(list)
        apart = []
        for finding in result.findings:
            if result.reading and finding.scope == "clause" and finding.clause is not None:
                self._in_text[finding.clause].append(finding)
            else:
                apart.append(finding)
        # An omission has no place in the text: the clause that it quotes is not at fault.
        self.apart = by_clause(apart)
        for group in self._in_text.values():
            group.sort(key=lambda finding: -RANK[finding.severity])
        groups = [*self.apart, *(self._in_text[index] for index in sorted(self._in_text))]
        ordered = (finding for group in groups for finding in group)
        self._numbers = {id(finding): number for number, finding in enumerate(ordered, 1)}

    def number(self, finding: Finding) -> int:
        return self._numbers[id(finding)]

    def findings_on(self, clause: int) -> Sequence[Finding]:
        return self._in_text.get(clause, ())

    def passages(self) -> list[Passage]:
        passages: list[Passage] = []
        if self.result.reading:
            for line in _lines(self._paragraphs(self.result.reading)):
                runs = (run for cell in line.cells for paragraph in cell for run in paragraph.runs)
                findings = [finding for run in runs for finding in run.findings]
                if findings or not passages or len(passages[-1].rest) >= _LONGEST_PASSAGE:
                    passages.append(Passage(line, findings))
                else:
                    passages[-1].rest.append(line)
        return passages

    def _paragraphs(self, reading: Reading) -> Iterator[Paragraph]:
        marked = defaultdict(list)
        for index in sorted({*self._in_text, *(each.clause for each in self.result.statements)}):
            marked[reading.clauses[index].block].append(index)
        for position, block in enumerate(reading.document.blocks):
            runs, done = [], 0
            for index in marked.get(position, ()):
                clause, findings = reading.clauses[index], self.findings_on(index)
                (start, end), lead_in = clause.span, clause.lead_in_length
                spans = [
                    (a - lead_in, b - lead_in) for each in findings for a, b in each.highlights
                ]
                runs.append(Run([(block.text[done:start], "plain")]))
                runs.append(Run(key_words(block.text[start:end], spans), index, findings))
                done = end
            yield Paragraph(block, [*runs, Run([(block.text[done:], "plain")])])


def _lines(paragraphs: Iterator[Paragraph]) -> Iterator[Line]:
    page = None
    for is_table, group in groupby(paragraphs, lambda each: each.block.role == "cell"):
        for cells in _rows(list(group)) if is_table else ([[each]] for each in group):
            here = next(cell for cell in cells if cell)[0].block.anchors[0].page
            yield Line(cells, is_table, here if here != page else None)
            page = here


def _rows(paragraphs: Sequence[Paragraph]) -> Iterator[list[list[Paragraph]]]:
    """A row ends where the column goes back. Empty cells have no block, so they are put back."""
    columns = [min(max(each.block.level, 1), _MOST_COLUMNS) for each in paragraphs]
    width = max(columns)
    row: list[list[Paragraph]] = [[] for _ in range(width)]
    for paragraph, column, before in zip(paragraphs, columns, [0, *columns], strict=False):
        if column < before or (before and width == 1):
            yield row
            row = [[] for _ in range(width)]
        row[column - 1].append(paragraph)
    yield row
