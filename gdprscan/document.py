"""A document on its way from a file to clauses, with the positions that point back into it."""

from bisect import bisect_right
from dataclasses import dataclass
from operator import itemgetter
from typing import Literal, NamedTuple, get_args

Kind = Literal["privacy", "cookies", "terms"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Role = Literal["heading", "paragraph", "item", "cell"]
Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Source:
    """Something to check. Without `data`, the file at `path` is read."""

    path: str
    data: bytes | None = None
    kind: Kind | None = None


class Anchor(NamedTuple):
    """From `offset` on, a block's text runs in step with the source from `source` on.

    `source` counts characters: of the decoded file in text formats, of the page in a PDF, and of
    the document's text runs in a DOCX.
    """

    offset: int
    source: int
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Location:
    """Lines, columns and pages count from 1; `end` and `end_column` are exclusive.

    Only text formats have lines, and only PDFs have pages. `start` and `end` are as in `Anchor`.
    """

    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    page: int | None = None
    end_page: int | None = None
    start: int | None = None
    end: int | None = None


@dataclass(frozen=True, slots=True)
class Block:
    """A heading, paragraph, list item or table cell, as one line of text without markup."""

    text: str
    role: Role
    anchors: tuple[Anchor, ...]
    # A heading's rank or an item's depth, from 1. A cell's column, from 1.
    level: int = 0

    def trace(self, offset: int) -> Anchor:
        """Where the character at `offset` stands in the source."""
        anchor = self.anchors[bisect_right(self.anchors, offset, key=itemgetter(0)) - 1]
        return Anchor(offset, anchor.source + offset - anchor.offset, anchor.page)


@dataclass(frozen=True, slots=True)
class Comment:
    """A comment in the markup. Readers do not see it, but it may suppress a finding."""

    text: str
    location: Location


@dataclass(frozen=True, slots=True)
class Gap:
    """A part of a document that could not be judged."""

    # What the configuration names to accept it: "page 4", or a section's heading.
    part: str
    cause: str


@dataclass(frozen=True, slots=True)
class Document:
    path: str
    format: str
    sha256: str
    blocks: tuple[Block, ...]
    title: str | None = None
    # The source offset of each line. Empty in formats without lines.
    line_starts: tuple[int, ...] = ()
    comments: tuple[Comment, ...] = ()
    gaps: tuple[Gap, ...] = ()

    def locate(self, block: Block, start: int, end: int) -> Location:
        """Where `block.text[start:end]` stands in the source."""
        first, last = block.trace(start), block.trace(end - 1)
        if not self.line_starts:
            return Location(
                page=first.page, end_page=last.page, start=first.source, end=last.source + 1
            )
        return locate_in_lines(self.line_starts, first.source, last.source + 1)


def locate_in_lines(line_starts: tuple[int, ...], start: int, end: int) -> Location:
    line, end_line = bisect_right(line_starts, start), bisect_right(line_starts, end - 1)
    return Location(
        line=line,
        column=start - line_starts[line - 1] + 1,
        end_line=end_line,
        end_column=end - line_starts[end_line - 1] + 1,
        start=start,
        end=end,
    )


@dataclass(frozen=True, slots=True)
class Clause:
    """One sentence as a person reads it: with its lead-in, if it continues one."""

    text: str
    # The index of its block in the document, and its own words' span in that block's text.
    block: int
    span: Span
    location: Location
    # The headings above it, outermost first.
    headings: tuple[str, ...] = ()

    @property
    def lead_in_length(self) -> int:
        """How many characters at the start of `text` come from the lead-in."""
        return len(self.text) - (self.span[1] - self.span[0])
