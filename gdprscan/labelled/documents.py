"""The real corpus's documents. We ship only their index; the text stays with its owners."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

from gdprscan.console import say, with_progress
from gdprscan.document import Kind, Source
from gdprscan.errors import GdprscanError
from gdprscan.files import replacing
from gdprscan.labelled.examples import jsonl_rows
from gdprscan.models.store import cache_folder
from gdprscan.resources import CORPUS

_GITHUB = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Entry:
    document: str
    split: str
    kind: Kind
    service: str
    repo: str
    commit: str
    path: str
    sha256: str


def read_index(split: str) -> list[Entry]:
    entries = (Entry(**row) for _, row in jsonl_rows(CORPUS / "documents.jsonl"))
    return [entry for entry in entries if entry.split == split]


def gather(entries: Sequence[Entry], folder: Path | None) -> list[Source]:
    """Find each document in `folder` or, without one, download it to the cache."""
    if folder is None:
        folder = cache_folder() / "corpus"
        if missing := [entry for entry in entries if not (folder / entry.document).is_file()]:
            say(f"Downloading {len(missing)} documents of the corpus to {folder}, once.")
        for entry in with_progress(missing, len(missing), "Downloading"):
            data = _download(entry)
            with replacing(folder / entry.document) as scratch:
                scratch.write_bytes(data)
    sources = []
    for entry in entries:
        path = folder / entry.document
        if not path.is_file():
            raise GdprscanError(f"{path} is missing; corpus/documents.jsonl names every document")
        _verify(entry, path.read_bytes(), str(path))
        sources.append(Source(str(path)))
    return sources


def _download(entry: Entry) -> bytes:
    server = os.environ.get("GDPRSCAN_CORPUS_URL", _GITHUB)
    url = f"{server}/{entry.repo}/{entry.commit}/{quote(entry.path)}"
    try:
        with urlopen(url, timeout=60) as response:
            data: bytes = response.read()
    except OSError as error:
        raise GdprscanError(
            f"cannot download {url}: {error}. Run again to continue, or pass --documents DIR."
        ) from error
    _verify(entry, data, url)
    return data


def _verify(entry: Entry, data: bytes, origin: str) -> None:
    if hashlib.sha256(data).hexdigest() != entry.sha256:
        raise GdprscanError(f"{origin} is not the version that was labelled: its SHA-256 differs")
