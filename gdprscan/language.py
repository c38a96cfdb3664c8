"""Keeps the model, which knows only English, from passing text that it cannot judge.

Text counts as English by its share of small words. Only what falls short is looked at again: it
is foreign or garbled if there is evidence of that, and otherwise a name, an address or a table.
"""

import re
import runpy
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from gdprscan.document import Block, Document, Gap
from gdprscan.errors import UnreadableError

_LATIN = {
    "de": "German", "fr": "French", "es": "Spanish", "it": "Italian", "nl": "Dutch",
    "pt": "Portuguese", "pl": "Polish", "sv": "Swedish", "da": "Danish", "nb": "Norwegian",
    "fi": "Finnish", "cs": "Czech", "sk": "Slovak", "sl": "Slovene", "hr": "Croatian",
    "hu": "Hungarian", "ro": "Romanian", "et": "Estonian", "lv": "Latvian", "lt": "Lithuanian",
    "ga": "Irish", "ca": "Catalan", "is": "Icelandic", "tr": "Turkish", "id": "Indonesian",
}  # fmt: skip
_CYRILLIC = {"ru": "Russian", "uk": "Ukrainian", "bg": "Bulgarian", "sr": "Serbian"}
_SCRIPTS = {
    "GREEK": "el", "CJK": "zh", "HIRAGANA": "ja", "KATAKANA": "ja", "HANGUL": "ko",
    "ARABIC": "ar", "HEBREW": "he", "THAI": "th", "DEVANAGARI": "hi",
}  # fmt: skip
_NAMES = _LATIN | _CYRILLIC | {
    "el": "Greek", "zh": "Chinese", "ja": "Japanese", "ko": "Korean", "ar": "Arabic script",
    "he": "Hebrew", "th": "Thai", "hi": "Devanagari script",
}  # fmt: skip
_GARBLED, _UNKNOWN = "garbled", "und"

# Common in English, and no common word in another European language.
_ENGLISH = frozenset(
    "the and you your our that this with from not will which any other such have has been are or "
    "of by it its if they their these those about when how what who where may can must shall "
    "should would use used using uses us be please without within through under into only more "
    "address name number including rights agree consent purposes provide collect user users "
    "device third party privacy policy terms".split()
)
# As common, but shared with some other language.
_ALSO_ENGLISH = frozenset("a an as at do for i in is no on so to we all also was".split())
_WORD = re.compile(r"(?<![^\s(\"“„«'’])[^\W\d_]+(?=[,.;:!?)\"”“»'’]*(?:\s|$)|['’])")
_NOT_LATIN = re.compile(r"[^\W\d_\x00-\u036f\u1e00-\u1eff]")
_BROKEN = re.compile("[\ufffd\ue000-\uf8ff]|\\(cid:\\d+\\)")
_SYMBOL = re.compile(r"[^\w\s]")
_PASSAGE = re.compile(r".{200,600}?[.!?。](?: |$)|.{1,800}(?: |$)|.{1,800}")
# Less than a sentence of ten words, or thirty words in phrases, is a name, a menu of languages or
# a link to a translation.
_SENTENCE = re.compile(r"(?:(?<![^ ])[^ :]++ ){9}[^ :]*[.!?](?: |$)")
_SHORTEST_SECTION = 30


class _Passage(NamedTuple):
    block: int
    text: str
    words: int
    # "en", another language, _GARBLED, _UNKNOWN, or None where there is no evidence.
    language: str | None


def keep_english(document: Document) -> Document:
    """Refuse a document that is not English, or swap its foreign and garbled parts for gaps."""
    passages = [
        _Passage(index, text, *_judge(text))
        for index, block in enumerate(document.blocks)
        for text in (_PASSAGE.findall(block.text) if len(block.text) > 600 else [block.text])
    ]
    english = sum(passage.words for passage in passages if passage.language == "en")
    foreign = [passage for passage in passages if passage.language not in ("en", None)]
    if foreign and english * 4 < sum(passage.words for passage in foreign):
        raise _refusal(_language_of(foreign))
    if not english:
        # Lines too short to judge one by one may still tell together.
        whole = " ".join(passage.text for passage in passages)[:20_000]
        if (language := _judge(whole, alone=True)[1]) not in ("en", None):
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


def _judge(text: str, alone: bool = False) -> tuple[int, str | None]:
    """The number of words in `text`, and its language. Less evidence will do if it is `alone`."""
    tokens = text.lower().split()
    if not text.isascii():
        if len(_BROKEN.findall(text)) > max(2, len(tokens) / 4):
            return max(len(tokens), len(text) // 6), _GARBLED
        letters = _NOT_LATIN.findall(text)
        if len(letters) > 0.4 * len(text):
            return max(len(tokens), len(letters) // 4), _language_of_script(letters, tokens)
    english = sum(map(_ENGLISH.__contains__, tokens))
    if english > 0.14 * len(tokens):
        return len(tokens), "en"
    if len(tokens) < 5 and not alone:
        return len(tokens), None
    spelt = _WORD.findall(text)
    words = [word.lower() for word in spelt]
    english = sum(map(_ENGLISH.__contains__, words))
    shared = sum(map(_ALSO_ENGLISH.__contains__, words))
    # Capitalised words are mostly names, which prove nothing.
    common = words if alone else [word.lower() for word in spelt if not word.istitle()]
    language, hits = _likeliest([*words[:1], *common], _LATIN)
    is_foreign = hits >= max(1 if alone else 2, 0.12 * len(tokens)) and hits > 2 * english
    if is_foreign and hits > shared / 2:
        return len(tokens), language
    if english and english + shared >= max(2, 0.12 * len(words)):
        return len(tokens), "en"
    if english + shared >= 0.04 * len(tokens):
        return len(tokens), None
    is_prose = text.count(",") < len(tokens) / 6 and len(set(common)) > 0.5 * min(len(tokens), 100)
    is_noise = len(_SYMBOL.findall(text)) > 0.5 * len(text) and len(set(text)) > 15
    if ((is_prose or is_noise) and len(tokens) >= (8 if alone else 12)) or (
        alone and len(text) > 400
    ):
        return len(tokens), _UNKNOWN
    return len(tokens), None


def _language_of_script(letters: list[str], words: list[str]) -> str:
    scripts = Counter(unicodedata.name(letter, "?").split()[0] for letter in letters[:200])
    script = "HIRAGANA" if scripts["HIRAGANA"] else scripts.most_common(1)[0][0]
    if script == "CYRILLIC":
        return _likeliest(words, _CYRILLIC)[0]
    return _SCRIPTS.get(script, _UNKNOWN)


def _likeliest(words: list[str], languages: dict[str, str]) -> tuple[str, int]:
    """The language with the most stop words among `words`, and how many different ones."""
    distinct = set(words)
    hits = {language: len(distinct & _stop_words(language)) for language in languages}
    language = max(hits, key=hits.__getitem__)
    return language, hits[language]


@cache
def _stop_words(language: str) -> frozenset[str]:
    """A language's stop words that are not English too."""
    # Importing spaCy's languages would also compile their tokenizers, which takes seconds.
    spacy = find_spec("spacy")
    assert spacy and spacy.origin
    path = Path(spacy.origin).with_name("lang") / language / "stop_words.py"
    words = frozenset(word for word in runpy.run_path(str(path))["STOP_WORDS"] if len(word) > 1)
    return words if language == "en" else words - _stop_words("en") - _ENGLISH


def _sections(passages: list[_Passage]) -> Iterator[list[_Passage]]:
    """The runs of foreign passages that no English one interrupts."""
    judged = (passage for passage in passages if passage.language)
    for is_english, run in groupby(judged, key=lambda passage: passage.language == "en"):
        section = list(run)
        if is_english:
            continue
        words = sum(passage.words for passage in section if passage.words >= 5)
        if words >= _SHORTEST_SECTION or any(map(_is_sentence, section)):
            yield section


def _is_sentence(passage: _Passage) -> bool:
    if passage.language == _GARBLED:
        return passage.words >= 10
    is_unspaced = passage.language in ("zh", "ja") and "。" in passage.text
    return is_unspaced or bool(_SENTENCE.search(passage.text))


def _language_of(passages: list[_Passage]) -> str:
    words: Counter[str] = Counter()
    for passage in passages:
        words[passage.language or _UNKNOWN] += passage.words
    language = words.most_common(1)[0][0]
    if language not in _LATIN:
        return language
    # Close languages are told apart better by all their words together.
    text = " ".join(passage.text for passage in passages if passage.language in _LATIN)
    return _likeliest(_WORD.findall(text.lower()), _LATIN)[0]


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
    if language == _GARBLED:
        return "the text is garbled; export it again from the original, or run it through OCR"
    if language not in _NAMES:
        return "the text is garbled or not in English; check a readable English version"
    return f"the text is in {_NAMES[language]}, and the model knows only English; check an English version"


def _refusal(language: str | None) -> UnreadableError:
    return UnreadableError(_cause(language), language=language if language in _NAMES else None)
