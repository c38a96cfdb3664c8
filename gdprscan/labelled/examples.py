"""Reads labelled clauses from JSONL and CSV."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError, field_validator

from gdprscan.document import Kind
from gdprscan.errors import GdprscanError
from gdprscan.files import read_text
from gdprscan.labels import ARTICLE_LABELS, LABELS
from gdprscan.readers.blocks import BlockBuilder


class Example(BaseModel, frozen=True, coerce_numbers_to_str=True):
    text: str
    labels: frozenset[str]
    kind: Kind = "privacy"
    # Rows of one service stay on one side of the tuning split.
    service: str = ""
    unsure: bool = False
    non_eu: bool = False

    @field_validator("text")
    @classmethod
    def _clean_as_a_reader_would(cls, text: str) -> str:
        builder = BlockBuilder()
        builder.add(text, 0)
        if (block := builder.finish("paragraph")) is None:
            raise ValueError("it is empty")
        return block.text

    @field_validator("labels", mode="before")
    @classmethod
    def _split(cls, labels: Any) -> Any:
        return re.findall(r"[^\s,;|\[\]'\"]+", labels) if isinstance(labels, str) else labels

    @field_validator("kind", "service", "unsure", "non_eu", mode="before")
    @classmethod
    def _fold(cls, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else value


def with_articles(labels: Collection[str]) -> frozenset[str]:
    """`labels`, and the articles that they fall under."""
    articles = (name for name, faults in ARTICLE_LABELS.items() if set(faults) & set(labels))
    return frozenset((*labels, *articles))


def read_examples(path: Path, own_labels: Collection[str] = ()) -> list[Example]:
    """Read a data file, whose labels must be ours or among `own_labels`."""
    known = {label.lower(): label for label in (*LABELS, *ARTICLE_LABELS, *own_labels)}
    rows = _csv_rows if path.suffix.lower() in {".csv", ".tsv"} else jsonl_rows
    examples = []
    for line, row in rows(path):
        try:
            example = Example.model_validate(row)
        except ValidationError as error:
            first = error.errors()[0]
            field = first["loc"][0] if first["loc"] else "the row"
            raise GdprscanError(f"{path}:{line}: {field}: {first['msg']}") from error
        if unknown := sorted(label for label in example.labels if label.lower() not in known):
            raise GdprscanError(
                f"{path}:{line}: unknown label {unknown[0]!r}. The labels are "
                f"{', '.join(known.values())}; a recipe lists its own under `target`."
            )
        labels = frozenset(known[label.lower()] for label in example.labels)
        examples.append(example.model_copy(update={"labels": labels}))
    if not examples:
        raise GdprscanError(f"{path} holds no rows")
    return examples


def jsonl_rows(path: Path) -> Iterator[tuple[int, Any]]:
    """Each row of a JSONL file, with its line number."""
    for number, line in enumerate(io.StringIO(read_text(path), newline=None), 1):
        if line.strip():
            try:
                yield number, json.loads(line)
            except json.JSONDecodeError as error:
                raise GdprscanError(f"{path}:{number}: not a line of JSON: {error.msg}") from error


def _csv_rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    lines = io.StringIO(read_text(path), newline="").readlines()
    skipped, delimiter, header = _find_header(lines, path)
    reader = csv.reader(lines[skipped:], delimiter=delimiter, strict=True)
    try:
        for row in reader:
            if any(cell.strip() for cell in row[len(header) :]):
                raise csv.Error(f"more cells than the header; quote text that holds {delimiter!r}")
            cells = {name: cell for name, cell in zip(header, row, strict=False) if cell.strip()}
            if cells and len(row) <= header.index("labels"):
                raise csv.Error("no cell for the labels; an empty one means that there are none")
            if cells:
                yield skipped + reader.line_num, {"labels": "", **cells}
    except csv.Error as error:
        raise GdprscanError(f"{path}:{skipped + reader.line_num}: {error}") from error


def _find_header(lines: list[str], path: Path) -> tuple[int, str, list[str]]:
    """The line that names both columns, which also settles the delimiter."""
    for number, line in enumerate(lines[:20], 1):
        for delimiter in ",;\t|":
            names = [cell.strip(' "\r\n\xa0').lower() for cell in line.split(delimiter)]
            if {"text", "labels"} <= {*names}:
                return number, delimiter, names
    raise GdprscanError(f"{path} has no header row with the columns `text` and `labels`")
