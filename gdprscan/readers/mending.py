"""Finds the structure that authors type instead of marking, the same way in every format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gdprscan.document import Block
from gdprscan.markers import BULLET, NUMBER, dangles, is_finished, last_word, skip_markers
from gdprscan.readers.blocks import BlockBuilder

_END_OF_ENTRY = re.compile(r"(?:[:;]|[;,] (?:and|or|and/or))$")
_NEVER_LAST = frozenset("a an the our your their its and or".split())
_ADDRESS = re.compile(r"\S*(?:@|://|www\.)")


def mend(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Make items of typed bullets, rejoin broken sentences, and guess unmarked headings."""
    mended = list(_rejoin(list(_typed_items(blocks))))
    if sum(block.role == "heading" for block in mended) < 2:
        for index, block in enumerate(mended[:-1]):
            if level := _heading_level(block, mended[index + 1], mended[index - 1 : index]):
                mended[index] = replace(block, role="heading", level=level)
    return tuple(mended)


def _typed_items(blocks: Sequence[Block]) -> Iterator[Block]:
    builder = BlockBuilder()
    after_bullet = False
    for block in blocks:
        if block.role == "paragraph" and BULLET.fullmatch(block.text):
            after_bullet = True
            continue
        bullet = BULLET.match(block.text) if block.role in ("paragraph", "item") else None
        if bullet or (after_bullet and block.role == "paragraph"):
            builder.add_block(block, bullet.end() if bullet else 0)
            if item := builder.finish("item", block.level or 1):
                yield item
        else:
            yield block
        after_bullet = False


def _rejoin(blocks: Sequence[Block]) -> Iterator[Block]:
    builder = BlockBuilder()
    first = 0
    for index, block in enumerate(blocks):
        if index + 1 < len(blocks) and _runs_on(blocks[first], block, blocks[index + 1]):
            continue
        if first < index:
            for part in blocks[first : index + 1]:
                builder.add_block(part)
                builder.space()
            block = builder.finish(blocks[first].role, blocks[first].level) or block
        yield block
        first = index + 1


def _runs_on(first: Block, last: Block, following: Block) -> bool:
    """Whether the sentence in the blocks from `first` to `last` goes on in `following`."""
    text = last.text
    if text[-1] == "." and len(text) > 12:
        return False
    if following.role == "cell":
        if (first.role, first.level) != ("cell", following.level):
            return False
    elif following.role != "paragraph" or first.role in ("heading", "cell"):
        return False
    if NUMBER.match(following.text) or BULLET.match(following.text):
        return False
    if NUMBER.fullmatch(text):
        return True
    if is_finished(text) or _END_OF_ENTRY.search(text[-8:]):
        return False
    # A short line such as "Who we share it with" is a heading, not half a sentence.
    if dangles(text) and " " in text:
        is_phrase = text.count(" ") >= 7 or last_word(text).lower() in _NEVER_LAST
        return is_phrase or first is not last or not following.text[0].isupper()
    # Lines that all begin in lower case are a list without bullets.
    if first.role != "item" and first.text[0].islower():
        return False
    if following.text[0] in ",.;)":
        return True
    is_long = first is not last or text.count(" ") >= 5 or text[-1] == ","
    opening = following.text.partition(" ")[0]
    return is_long and opening.islower() and not _ADDRESS.match(opening)


def _heading_level(block: Block, following: Block, before: Sequence[Block]) -> int:
    """The rank of a short line that stands over prose, or 0."""
    text = block.text
    if block.role != "paragraph" or len(text) > 100:
        return 0
    words = text[skip_markers(text) :]
    if not words[:1].isupper() or words.count(" ") >= 12 or words[-1] in ".,;:!" or ": " in words:
        return 0
    if (before and before[0].text.endswith(":")) or (dangles(words) and following.role == "item"):
        return 0
    number = text[: len(text) - len(words)].strip(". ")
    if not (
        number
        or words.isupper()
        or not before
        or following.text[-1] in ".:;"
        or len(following.text) > 100
    ):
        return 0
    if number[:1].isdigit():
        return min(2 + number.count("."), 5)
    return 1 if not before else 2 if words.isupper() else 6
