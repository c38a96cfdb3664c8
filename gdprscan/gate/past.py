"""Where a document's earlier version comes from: a commit, or the old file of `diff`."""

import heapq
import os
import sys
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gdprscan.discovery import STANDARD_INPUT
from gdprscan.document import Document, Source
from gdprscan.errors import GdprscanError, UnreadableError
from gdprscan.fingerprints import normalise
from gdprscan.gate.git import Commit, find_commit, find_repository, has_commits
from gdprscan.gate.places import absolute
from gdprscan.readers import SUFFIXES, read_document

_SKETCH_SIZE = 256
# The share of their three-word phrases that two versions of one document have in common.
_LEAST_OVERLAP = 0.5


@dataclass(frozen=True)
class OldFile:
    """`old` is the earlier version of `new`. Every other file is as it was."""

    old: Source
    new: Path

    @property
    def label(self) -> str:
        return self.old.path

    def place_of(self, document: Document) -> Path | None:
        return absolute(document.path)

    def read(self, place: Path) -> Source:
        return self.old if place == absolute(self.new) else Source(str(place), place.read_bytes())


class History:
    """With `recheck_unchanged`, a file that is as it was at the commit gets a full check."""

    def __init__(self, commit: Commit, label: str, recheck_unchanged: bool = False) -> None:
        self.commit = commit
        self.label = label
        self.recheck_unchanged = recheck_unchanged

    def place_of(self, document: Document) -> Path | None:
        """The document's path at the commit, if it was there under any name."""
        for path in (Path(document.path).resolve(), absolute(document.path)):
            if self.commit.has(path):
                return path
        if renamed := self._renames.get(absolute(document.path)):
            return renamed
        # Git sees no rename where the new file is not yet added, was rewrapped or changed format.
        if self._deleted:
            sketch = _sketch(document)
            overlap, place = max((_overlap(sketch, old), at) for at, old in self._deleted.items())
            if overlap >= _LEAST_OVERLAP:
                del self._deleted[place]
                return place
        return None

    def read(self, place: Path) -> Source:
        return Source(str(place), self.commit.read(place))

    @cached_property
    def _renames(self) -> dict[Path, Path]:
        return {new: old for old, new in self.commit.departures.items() if new}

    @cached_property
    def _deleted(self) -> dict[Path, frozenset[int]]:
        sketches = {}
        for old, new in self.commit.departures.items():
            if new is None and old.suffix.lower() in SUFFIXES:
                try:
                    sketches[old] = _sketch(read_document(self.read(old)))
                except UnreadableError:
                    continue
        return sketches


Past = OldFile | History


def old_file(old: Path, new: Path) -> OldFile:
    if old == new == STANDARD_INPUT:
        raise GdprscanError("only one of the two versions can be standard input")
    if new.is_dir():
        raise GdprscanError(f"{new} is a folder, and `diff` compares two files")
    try:
        data = sys.stdin.buffer.read() if old == STANDARD_INPUT else old.read_bytes()
        return OldFile(Source(str(old), data), new)
    except OSError as error:
        raise GdprscanError(f"{old}: {error.strerror}") from error


def history_since(ref: str, paths: list[Path]) -> History:
    if STANDARD_INPUT in paths:
        raise GdprscanError("standard input has no history; use `gdprscan diff OLD -`")
    return History(find_commit(find_repository(paths), ref), ref)


def before_this_commit(paths: list[Path]) -> History | None:
    """What a pre-commit hook compares with.

    pre-commit does not say whether it runs with --all-files. Only then does it pass a file that is
    identical to HEAD, and comparing that with HEAD would pass everything.
    """
    if start := os.environ.get("PRE_COMMIT_FROM_REF"):
        return history_since(f"{start}...{os.environ.get('PRE_COMMIT_TO_REF', '')}", paths)
    root = find_repository(paths)
    if not has_commits(root):
        return None
    return History(find_commit(root, "HEAD"), "HEAD", recheck_unchanged=True)


def _sketch(document: Document) -> frozenset[int]:
    """A sample of the document's three-word phrases, the same for the same text in any format."""
    words = normalise(" ".join(block.text for block in document.blocks)).split()
    phrases = {zlib.crc32(" ".join(words[at : at + 3]).encode()) for at in range(len(words))}
    return frozenset(heapq.nsmallest(_SKETCH_SIZE, phrases))


def _overlap(one: frozenset[int], other: frozenset[int]) -> float:
    return len(one & other) / max(len(one), len(other), 1)
