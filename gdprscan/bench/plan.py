"""What one run of `bench` measures, and on which data."""

import random
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gdprscan.bench.trials import Documents, Sentences
from gdprscan.clauses import split_clauses
from gdprscan.document import Source
from gdprscan.labelled.corpus import read_marks, real_examples, written_examples
from gdprscan.labelled.documents import gather, read_index
from gdprscan.labelled.examples import Example, read_examples
from gdprscan.models.manifest import read_manifest
from gdprscan.models.store import find_model
from gdprscan.readers import read_document

REAL = "real documents"
WRITTEN = "written clauses"


@dataclass(frozen=True)
class Plan:
    full: bool = False
    speed: bool = False
    # The names of the rows and checks to run. Empty runs all that the other fields allow.
    only: tuple[str, ...] = ()
    model: str = "encoder"
    data: Path | None = None
    documents: Path | None = None
    claudette: Path | None = None
    gguf: Path | None = None
    endpoint: str | None = None
    endpoint_model: str | None = None
    sample: int = 200

    def wants(self, name: str) -> bool:
        return not self.only or name in self.only

    def test_sets(self) -> list[Documents | Sentences]:
        """The headline set comes first."""
        if self.data:
            return [Sentences(self.data.name, self.sentences)]
        written = Sentences(WRITTEN, written_examples("test"))
        if not self.full:
            return [written]
        marks = read_marks("test")
        in_order = [marks[entry.document] for entry in read_index("test")]
        return [Documents(REAL, self.test_documents, in_order), written]

    def sampled_set(self) -> Sentences:
        """For models too slow for the whole set."""
        rows = [row for row in self.sentences if not (row.unsure or row.non_eu)]
        chosen = random.Random(0).sample(rows, min(self.sample, len(rows)))
        origin = (
            self.data.name if self.data else "labelled real sentences" if self.full else WRITTEN
        )
        return Sentences(f"a random sample of {len(chosen)} from {origin}", chosen)

    @cached_property
    def sentences(self) -> list[Example]:
        """The headline set's labelled sentences."""
        if self.data:
            return read_examples(self.data, read_manifest(find_model(self.model)).thresholds)
        return real_examples("test", self.documents)[0] if self.full else written_examples("test")

    @cached_property
    def test_documents(self) -> list[Source]:
        return gather(read_index("test"), self.documents)

    @cached_property
    def clauses(self) -> list[str]:
        """Every clause of the test documents, in order."""
        documents = map(read_document, self.test_documents)
        return [clause.text for document in documents for clause in split_clauses(document)]

    def timing_sample(self, count: int) -> list[str]:
        real = self.speed or (self.full and not self.data)
        texts = list(dict.fromkeys(self.clauses if real else (row.text for row in self.sentences)))
        return random.Random(0).sample(texts, min(count, len(texts)))
