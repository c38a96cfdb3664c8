"""Keeps the model, which knows only English, from passing text that it cannot judge."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from gdprscan.document import Block, Document, Gap
from gdprscan.errors import UnreadableError
from gdprscan.language_id import GARBLED, LATIN, NAMES, UNKNOWN, identify, likeliest

# A long block is judged a few sentences at a time.
_PASSAGE = re.compile(r".{200,600}?[.!?。](?: |$)|.{1,800}(?: |$)|.{1,800}")
# Less than a sentence of ten words, or thirty words in phrases, is a name, a menu of languages or
# a link to a translation.
_SENTENCE = re.compile(r"(?<![^ ])(?:[^ :(]++ ){9}[^ :(]*[.!?]\W?(?: |$)|[^。]{16}。")
_SHORTEST_SECTION = 30
# With this much English, a document that is mostly translations is still checked.
_ENOUGH_ENGLISH = 400


class _Passage(NamedTuple):
    block: int
    text: str
    words: int
    # "en", another language, GARBLED, UNKNOWN, or None where there is no evidence.
    language: str | None


def keep_english(document: Document) -> Document:
    """Refuse a document that is not English, or swap its foreign and garbled parts for gaps."""
    passages = [
        _Passage(index, text, *identify(text))
        for index, block in enumerate(document.blocks)
        for text in (_PASSAGE.findall(block.text) if len(block.text) > 600 else [block.text])
    ]
    english = sum(passage.words for passage in passages if passage.language == "en")
    foreign = [passage for passage in passages if passage.language not in ("en", None)]
    if english < min(sum(passage.words for passage in foreign) / 3, _ENOUGH_ENGLISH):
        raise _refusal(_language_of(foreign))
    if not english:
        # Lines too short to judge one by one may still tell together.
        whole = " ".join(passage.text for passage in passages)[:20_000]
        if (language := identify(whole, alone=True)[1]) not in ("en", None):
            raise _refusal(language)
    if not foreign:
        return document
    dropped: set[int] = set()
    gaps = list(document.gaps)
    headings = _headings(document)
    for section in _sections(passages):
        first, last = section[0].block, section[-1].block
        cause = _cause(_language_of(section))
        blocks = document.blocks[first : last + 1]
        gaps += [Gap(part, cause) for part in _parts(document, blocks, headings[first])]
        dropped.update(passage.block for passage in section)
    dropped -= {passage.block for passage in passages if passage.language == "en"}
    kept = tuple(block for index, block in enumerate(document.blocks) if index not in dropped)
    return replace(document, blocks=kept, gaps=tuple(dict.fromkeys(gaps)))


def _sections(passages: list[_Passage]) -> Iterator[list[_Passage]]:
    """The runs of foreign passages that no English one interrupts."""
    judged = (passage for passage in passages if passage.language)
    for is_english, run in groupby(judged, key=lambda passage: passage.language == "en"):
        section = list(run)
        if is_english:
            continue
        phrases = {passage.text: passage.words for passage in section if passage.words >= 7}
        if sum(phrases.values()) >= _SHORTEST_SECTION or any(map(_is_sentence, section)):
            yield section


def _is_sentence(passage: _Passage) -> bool:
    if passage.language == GARBLED:
        return passage.words >= 10
    return bool(_SENTENCE.search(passage.text))


def _language_of(passages: list[_Passage]) -> str:
    words: Counter[str] = Counter()
    for passage in passages:
        words[passage.language or UNKNOWN] += passage.words
    language = words.most_common(1)[0][0]
    if language not in LATIN:
        return language
    # Close languages are told apart better by all their words together.
    text = " ".join(passage.text for passage in passages if passage.language in LATIN)
    return likeliest(text.lower().split(), LATIN)[0]


def _headings(document: Document) -> list[str | None]:
    """The nearest heading at or above each block."""
    heading = None
    return [
        heading := block.text if block.role == "heading" else heading for block in document.blocks
    ]


def _parts(document: Document, blocks: tuple[Block, ...], heading: str | None) -> list[str]:
    """What the configuration calls the place of these blocks."""
    if pages := sorted(
        {anchor.page for block in blocks for anchor in block.anchors if anchor.page}
    ):
        return [f"page {page}" for page in pages]
    if heading:
        return [heading]
    line = document.locate(blocks[0], 0, 1).line
    return [f"line {line}" if line else "the opening"]


def _cause(language: str | None) -> str:
    if language == GARBLED:
        return "the text is garbled; export it again from the original, or run it through OCR"
    if language not in NAMES:
        return "the text is garbled or not in English; check a readable English version"
    name = NAMES[language]
    return f"the text is in {name}, and the model knows only English; check an English version"


def _refusal(language: str | None) -> UnreadableError:
    return UnreadableError(_cause(language), language=language if language in NAMES else None)
