"""Tells the language of one passage, cheaply.

A passage is English if enough of its words are English small words. Only what falls short is looked
at again: it is foreign or garbled where there is evidence of that, and otherwise undecided, as
names, addresses and tables of cookies are.
"""

import re
import runpy
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

LATIN = {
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
NAMES = LATIN | _CYRILLIC | {
    "el": "Greek", "zh": "Chinese", "ja": "Japanese", "ko": "Korean", "ar": "Arabic script",
    "he": "Hebrew", "th": "Thai", "hi": "Devanagari script",
}  # fmt: skip
GARBLED, UNKNOWN = "garbled", "unknown"

# Common in English legal text, and rare in other European languages.
_ENGLISH = frozenset(
    "the and you your our that this with from not which any other such have has been are or of by "
    "it its if they their these those about when how what who where may can must shall should "
    "would use used using uses us be please without within through under into only more address "
    "name number including rights agree consent purposes provide collect user users device third "
    "party privacy policy terms".split()
)
# As common, but shared with some other language.
_ALSO_ENGLISH = frozenset("a an as at do for i in is no on so to we all also was will".split())
_WORD = re.compile(r"(?<![^\s(\"“„«'’])[^\W\d_]++(?=[,.;:!?)\"”“»'’]*+(?:\s|$)|['’])")
_NOT_LATIN = re.compile(r"[^\W\d_\x00-\u036f\u1e00-\u1eff]")
# Replacement and private characters, a PDF's glyph numbers, and UTF-8 taken for Windows-1252.
_BROKEN = re.compile(
    "[\ufffd\ue000-\uf8ff]|\\(cid:\\d+\\)|[Ð-Ùã-é][\x80-\xbfŒ-ž‚-™]{1,2}(?=[Ð-Ùã-é])"
)
_UNSPACED = re.compile(r"(?<![A-Za-z])(?:[A-Za-z]?[a-z]{45,}|(?:[A-Za-z,.] ){40})")
_SYMBOL = re.compile(r"[^\w\s]")
# A script or style sheet that a careless export left in the text.
_CODE = re.compile(r"\) ?\{|; ?\}|\{\"")


def identify(text: str, alone: bool = False) -> tuple[int, str | None]:
    """The length of `text` in words, and its language code, GARBLED, UNKNOWN or None.

    Less evidence will do if the passage is `alone`, with no English around it.
    """
    tokens = text.lower().split()
    count = len(tokens)
    if text.count("{") > 1 and _CODE.search(text):
        return count, None
    letters: list[str] = []
    if not text.isascii() or "(cid:" in text:
        if len(_BROKEN.findall(text)) > max(2, count / 4):
            return max(count, len(text) // 6), GARBLED
        letters = _NOT_LATIN.findall(text)
        if len(letters) > 0.4 * len(text):
            return max(count, len(letters) // 4), _language_of_script(letters, tokens)
    if sum(map(_ENGLISH.__contains__, tokens)) > 0.14 * count:
        return count, "en"
    if len(text) > 60 and _UNSPACED.search(text):
        return len(text) // 6, GARBLED
    if count < 5 and not alone:
        return count, None
    language = _weigh_words(text, count, alone)
    # Several scripts in one line are a menu of languages.
    return count, None if letters and language == UNKNOWN and not alone else language


def _weigh_words(text: str, count: int, alone: bool) -> str | None:
    spelt = _WORD.findall(text)
    words = [word.lower() for word in spelt]
    english = sum(map(_ENGLISH.__contains__, words))
    shared = sum(map(_ALSO_ENGLISH.__contains__, words))
    # Words with capitals are mostly names, which prove nothing.
    common = words if text.isupper() else [word for word in spelt if word.islower()]
    if len(common) >= 0.25 * count:
        language, hits = likeliest([*words[:1], *common], LATIN)
        if hits >= max(1 if alone else 2, 0.12 * count) and hits > max(2 * english, shared / 2):
            return language
    if english and english + shared >= max(2, 0.12 * len(words)):
        return "en"
    if english + shared >= 0.04 * count:
        return None
    is_prose = text.count(",") < count / 6 and len(set(common)) > 0.5 * min(count, 100)
    is_noise = len(_SYMBOL.findall(text)) > 0.3 * len(text) and len(set(text)) > 15
    if (is_prose or is_noise) and count >= (8 if alone else 12):
        return UNKNOWN
    return UNKNOWN if alone and len(text) > 400 else None


def _language_of_script(letters: list[str], words: list[str]) -> str:
    scripts = Counter(unicodedata.name(letter, "?").split()[0] for letter in letters[:200])
    script = "HIRAGANA" if scripts["HIRAGANA"] else scripts.most_common(1)[0][0]
    if script == "CYRILLIC":
        return likeliest(words, _CYRILLIC)[0]
    return _SCRIPTS.get(script, UNKNOWN)


def likeliest(words: Iterable[str], languages: Iterable[str]) -> tuple[str, int]:
    """The language with the most stop words among `words`, and how many different ones."""
    distinct = set(words)
    hits = {language: len(distinct & _stop_words(language)) for language in languages}
    language = max(hits, key=hits.__getitem__)
    return language, hits[language]


@cache
def _stop_words(language: str) -> frozenset[str]:
    """A language's stop words, as spaCy lists them, that are not English too."""
    # Importing spaCy's languages would also compile their tokenizers' patterns.
    spacy = find_spec("spacy")
    assert spacy and spacy.origin
    path = Path(spacy.origin).with_name("lang") / language / "stop_words.py"
    words = frozenset(word for word in runpy.run_path(str(path))["STOP_WORDS"] if len(word) > 1)
    return words if language == "en" else words - _stop_words("en") - _ENGLISH
