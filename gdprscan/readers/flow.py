"""The structure that all text formats share, named by HTML's tags, and its way into blocks."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from gdprscan.document import Block, Comment, Document, Gap, Role, locate_in_lines
from gdprscan.readers.blocks import BlockBuilder

# A bold line ranks below every marked heading but the lowest.
BOLD_HEADING = 6
_HEADINGS = {f"h{rank}": rank for rank in range(1, 7)} | {"summary": BOLD_HEADING}
BREAKING_TAGS = frozenset(
    "address article aside blockquote body br caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form header hr html legend li main menu nav noscript ol p pre "
    "section table tbody td template textarea tfoot th thead tr ul".split()
).union(_HEADINGS)
_WORD = re.compile(r"[^\W\d_]{2,}")

# How surely an element is a menu: its links are dropped, or its labels too.
MAYBE_MENU, MENU = 1, 2


class _Context(NamedTuple):
    role: Role = "paragraph"
    level: int = 0
    list_depth: int = 0
    bold: bool = False
    link: bool = False
    menu: int = 0


class Flow:
    """Takes a document's elements, text and comments in order, and makes the Document."""

    def __init__(self, source: str) -> None:
        self.line_starts = (0, *(match.end() for match in re.finditer("\n", source)))
        self.blocks: list[Block] = []
        self.comments: list[Comment] = []
        self.gaps: list[Gap] = []
        self.title: str | None = None
        self._builder = BlockBuilder()
        self._context = _Context()
        self._stack: list[tuple[str, _Context]] = []
        self._open: Counter[str] = Counter()
        self._columns = [0]
        self._item_begins = False
        self._all_bold = True
        self._unlinked_words = 0

    def open(self, tag: str, menu: int = 0) -> None:
        if tag in BREAKING_TAGS or menu:
            self.end_block()
        context = self._context
        self._stack.append((tag, context))
        self._open[tag] += 1
        if tag in ("b", "strong"):
            context = context._replace(bold=True)
        elif tag in ("a", "button"):
            context = context._replace(link=True) if context.menu else context
        elif tag == "li":
            self._item_begins = True
            context = context._replace(role="item", level=context.list_depth or 1)
        elif tag in ("ul", "ol"):
            context = context._replace(list_depth=context.list_depth + 1)
        elif tag in _HEADINGS:
            context = context._replace(role="heading", level=_HEADINGS[tag])
        elif tag in ("td", "th"):
            self._columns[-1] += 1
            context = context._replace(role="cell", level=self._columns[-1])
        elif tag == "tr":
            self._columns[-1] = 0
        elif tag == "table":
            self._columns.append(0)
        elif tag == "main":
            context = context._replace(menu=0, link=False)
        self._context = context._replace(menu=menu) if menu > context.menu else context

    def close(self, tag: str) -> None:
        """Close `tag` and whatever was left open inside it."""
        if tag in BREAKING_TAGS:
            self.end_block()
        while self._open[tag]:
            closed, context = self._stack.pop()
            if closed in BREAKING_TAGS or context.menu != self._context.menu:
                self.end_block()
            self._context = context
            self._open[closed] -= 1
            if closed == "table":
                self._columns.pop()
            if closed == tag:
                break

    def inside(self, tag: str) -> bool:
        return self._open[tag] > 0

    def text(self, text: str, source: int) -> None:
        self._builder.add(text, source)
        if self._all_bold and not self._context.bold and _WORD.search(text):
            self._all_bold = False
        if self._context.menu and not self._context.link:
            self._unlinked_words += len(_WORD.findall(text))

    def space(self) -> None:
        self._builder.space()

    def end_block(self) -> None:
        if not self._builder:
            return
        role, level = self._context[:2]
        if role == "item" and not self._item_begins:
            role, level = "paragraph", 0
        block = self._builder.finish(role, level)
        if block and not self._is_menu_entry():
            if role == "paragraph" and self._all_bold and could_be_heading(block.text):
                block = replace(block, role="heading", level=BOLD_HEADING)
            self.blocks.append(block)
        self._item_begins, self._all_bold, self._unlinked_words = False, True, 0

    def _is_menu_entry(self) -> bool:
        # Sentences are kept even here: sites put their cookie banners in menus and footers.
        if self._context.menu == MENU:
            return self._unlinked_words < 5
        is_heading = self._context.role == "heading"
        return self._context.menu == MAYBE_MENU and not self._unlinked_words and not is_heading

    def comment(self, text: str, start: int, end: int) -> None:
        self.comments.append(Comment(text.strip(), locate_in_lines(self.line_starts, start, end)))

    def gap(self, offset: int, cause: str) -> None:
        line = locate_in_lines(self.line_starts, offset, offset + 1).line
        self.gaps.append(Gap(f"line {line}", cause))

    def document(self, path: str, format_: str, sha256: str) -> Document:
        self.end_block()
        comments = tuple(sorted(self.comments, key=lambda comment: comment.location.start or 0))
        blocks, gaps = tuple(self.blocks), tuple(self.gaps)
        return Document(path, format_, sha256, blocks, self.title, self.line_starts, comments, gaps)


def could_be_heading(text: str) -> bool:
    if not _WORD.search(text):
        return False
    words = text.count(" ") + 1
    return words <= (5 if text[-1] in ".!" else 16) and text[-1] not in ",;" and not text.islower()
