"""Rebuilds the corpus's labelled sentences from their offsets, as `check` would read them."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gdprscan.clauses import split_clauses
from gdprscan.console import with_progress
from gdprscan.document import Clause, Location
from gdprscan.labelled.documents import Entry, gather, read_index
from gdprscan.labelled.examples import Example, jsonl_rows, read_examples
from gdprscan.readers import read_document
from gdprscan.resources import CORPUS

# A sentence with none of this wording is taken to have no label.
CONSENT_WORDING = re.compile(
    r"consent|agree|accept|authori[sz]|permi[st]|opt(?:ed|ing)?[ -]?(?:in|out)|withdr|revo[kc]"
    r"|continu|incorporat|by (?:using|access|visit|provid|submitt)|not use|stop using|default",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Mark:
    """A labelled sentence, known only by its offsets in the raw Markdown."""

    start: int
    end: int
    labels: Sequence[str]
    unsure: bool = False
    non_eu: bool = False

    def overlaps(self, location: Location) -> bool:
        return (location.start or 0) < self.end and self.start < (location.end or 0)


def read_marks(split: str) -> dict[str, list[Mark]]:
    """The labelled sentences of each document."""
    marks = defaultdict(list)
    for _, row in jsonl_rows(CORPUS / f"real-{split}.jsonl"):
        marks[row.pop("document")].append(Mark(**row))
    return marks


def written_examples(split: str) -> list[Example]:
    return read_examples(CORPUS / f"written-{split}.jsonl")


def real_examples(split: str, folder: Path | None) -> tuple[list[Example], list[Example]]:
    """The split's labelled sentences, and all its other sentences, without repeats."""
    marks, entries = read_marks(split), read_index(split)
    labelled: dict[tuple[str, str], Example] = {}
    others: dict[tuple[str, str], Example] = {}
    pairs = zip(entries, gather(entries, folder), strict=True)
    for entry, source in with_progress(pairs, len(entries), "Reading the corpus"):
        clauses = split_clauses(read_document(source))
        for example, has_mark in _examples(entry, clauses, marks[entry.document]):
            (labelled if has_mark else others).setdefault((example.kind, example.text), example)
    return list(labelled.values()), [row for key, row in others.items() if key not in labelled]


def training_data(
    names: Sequence[str], own_labels: Sequence[str], folder: Path | None
) -> tuple[list[Example], list[Example]]:
    """The labelled rows of a recipe's `data`, and the real corpus's other sentences."""
    examples: list[Example] = []
    others: list[Example] = []
    for name in names:
        if name == "written":
            examples += written_examples("train")
        elif name == "real":
            labelled, others = real_examples("train", folder)
            examples += labelled
        else:
            examples += read_examples(Path(name), own_labels)
    return examples, others


def background(unlabelled: Sequence[Example], count: int) -> list[Example]:
    """Random sentences without consent wording, as negatives."""
    negatives = [row for row in unlabelled if not CONSENT_WORDING.search(row.text)]
    return random.Random(0).sample(negatives, min(count, len(negatives)))


def _examples(
    entry: Entry, clauses: Sequence[Clause], marks: Sequence[Mark]
) -> Iterator[tuple[Example, bool]]:
    def example(text: str, under: Sequence[Mark]) -> Example:
        # The reader has cleaned the text already, so validation has nothing to add.
        return Example.model_construct(
            text=text,
            labels=frozenset(label for mark in under for label in mark.labels),
            kind=entry.kind,
            service=entry.service,
            unsure=any(mark.unsure for mark in under),
            non_eu=any(mark.non_eu for mark in under),
        )

    # Our splitter may cut a labelled sentence in two, or join two. Either way they make one row.
    group: list[Clause] = []
    under: list[Mark] = []
    for clause in clauses:
        own = [mark for mark in marks if mark.overlaps(clause.location)]
        if group and not any(mark in under and mark.labels for mark in own):
            yield example(" ".join(member.text for member in group), under), bool(under)
            group, under = [], []
        group.append(clause)
        under += own
    if group:
        yield example(" ".join(member.text for member in group), under), bool(under)
