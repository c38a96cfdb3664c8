"""Whether an edited clause still says what it said. In doubt, it does not."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import OSA

from gdprscan.fingerprints import normalise
from gdprscan.gate.vocabulary import (
    COMPANY_FORMS,
    LIMITS,
    ORDINARY,
    ORDINARY_ENDINGS,
    THIRD_PARTIES,
)
from gdprscan.results import Reading

# Beyond this many characters, clauses are compared only word for word.
LONGEST_EDITED = 5000

_WORD = re.compile(r"[^\W_]+")
_MEANINGFUL_SIGNS = str.maketrans({"&": " and "} | dict.fromkeys("☑☒✓✔✅", " ticked "))
_CROSS_REFERENCE = re.compile(
    r"(?i:\b(section|clause|paragraph|part|annex|appendix|schedule|article(?!.{0,40}"
    r"(?:GDPR|Regulation)))s?|§)\s*(?:\d+|[IVX]+|[A-Z])\b(?:\.\d+|\(\w{1,4}\))*"
    r"|(?<!\S)\((?:\d|[a-z]|[ivx]{2,4})\)|\[\d+\]"
)
# Other names for the same thing, and another address to write to, are renames too.
_INTERCHANGEABLE = (
    (re.compile(r"(?<=personal )information\b", re.IGNORECASE), "data"),
    (re.compile(r"\b(?:notice|statement)\b", re.IGNORECASE), "policy"),
    (re.compile(r"\bterms (?:of (?:use|service)|and conditions)\b", re.IGNORECASE), "terms"),
    (re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"), "email"),
)
_SELF_DESCRIPTION = re.compile(r"[\"“'‘(]we[\"”'’,)]|\bis the (?:data )?controller", re.IGNORECASE)
_NEGATING_PREFIXES = ("un", "in", "im", "ir", "il", "de", "dis", "non", "re")
# The words before a name that make it a recipient or a destination.
_RECIPIENT = re.compile(
    r"\b(?:(?:shar|disclos|transfer|transmit|sell|sold|sale|send|sent|pass|provid|giv|stor|host"
    r"|export|availab)\w* (?:\w+ ){0,14}?(?<!consent )(?<!agree )(?:with|to|in)"
    r"|including|such as|partners?|processors?|providers?) "
    r"(?:(?:the|our|its|and|or|third|party|parties|partners?|[A-Z]\w*) )*$"
)


class _Word(NamedTuple):
    text: str
    folded: str
    # Whether it is written as names are: with a capital, or inside a web address.
    marked: bool
    after_comma: bool


def words_of(text: str) -> str:
    """What is left of a clause without its layout, emphasis, quote marks and number."""
    return normalise(text.translate(_MEANINGFUL_SIGNS))


def own_names(reading: Reading) -> frozenset[str]:
    """What the document calls its publisher, in its title and where it says who "we" are."""
    document = reading.document
    title = next((block.text for block in document.blocks[:3] if block.role == "heading"), "")
    names = set(normalise(f"{document.title or ''} {title}").split())
    for clause in reading.clauses:
        if found := _SELF_DESCRIPTION.search(clause.text):
            words = _WORD.findall(clause.text, 0, found.start())
            marked = [word.casefold() for word in words if word != word.lower()]
            # What follows "Ltd" is usually an address.
            end = next((at for at, word in enumerate(marked) if word in COMPANY_FORMS), None)
            names.update(marked[:end][-3:])
            break
    return frozenset(name for name in names if not _is_ordinary(name))


def says_the_same(old: str, new: str, names: frozenset[str], *, may_shrink: bool = False) -> bool:
    """Whether only typos, cross-references and the publisher's name differ.

    With `may_shrink`, `new` may also have lost up to half of the words, but none that limits it.
    """
    if max(len(old), len(new)) > LONGEST_EDITED:
        return False
    before, after = _split(old), _split(new)
    # Without its "Ltd", a name may no longer say who the controller is.
    lost_form = COMPANY_FORMS & set(_folded(before)) and COMPANY_FORMS.isdisjoint(_folded(after))
    if lost_form and not may_shrink:
        return False
    edits = SequenceMatcher(None, _folded(before), _folded(after), autojunk=False)
    for kind, start, end, new_start, new_end in edits.get_opcodes():
        gone, came = before[start:end], after[new_start:new_end]
        if kind == "equal" or "".join(_folded(gone)) == "".join(_folded(came)):
            continue
        if kind == "delete" and _is_doubled(before, start, end):
            continue
        if kind == "delete" and may_shrink and not LIMITS.intersection(_folded(gone)):
            continue
        if kind != "replace" and start and new_start:
            # A name that gains or loses a word, as when "Acme" becomes "Acme Global".
            if any(_is_ordinary(word.folded) for word in (*gone, *came)):
                return False
            gone, came = before[start - 1 : end], after[new_start - 1 : new_end]
        lead = after[: new_end - len(came)]
        if not (_is_renamed(gone, came, lead, names) or _is_corrected(gone, came, lead, names)):
            return False
    return 2 * len(after) >= len(before)


def _split(text: str) -> list[_Word]:
    text = unicodedata.normalize("NFKC", text).translate(_MEANINGFUL_SIGNS)
    number = len(_WORD.findall(text)) - len(normalise(text).split())
    if number > 0:
        text = _WORD.sub("", text, count=number)
    text = _CROSS_REFERENCE.sub(r" \1 ", text)
    # Capitals say nothing in a clause that is all capitals or in title case.
    capitals_count = re.search(r"\b[a-z]{3}", text) is not None
    for pattern, word in _INTERCHANGEABLE:
        text = pattern.sub(word, text)
    words = []
    for found in _WORD.finditer(text):
        word, start, end = found[0], found.start(), found.end()
        in_address = re.match(r"\.[a-z]{2}", text[end : end + 3]) is not None
        marked = in_address or (capitals_count and word != word.lower())
        words.append(_Word(word, word.casefold(), marked, "," in text[max(start - 2, 0) : start]))
    return words


def _folded(words: Sequence[_Word]) -> list[str]:
    return [word.folded for word in words]


def _is_ordinary(word: str) -> bool:
    if word in COMPANY_FORMS:
        return False
    return word in ORDINARY or word[0].isdigit() or word.endswith(ORDINARY_ENDINGS)


def _is_doubled(words: Sequence[_Word], start: int, end: int) -> bool:
    return (
        end - start == 1
        and _folded(words[max(start - 1, 0) : end + 1]).count(words[start].folded) > 1
    )


def _is_corrected(
    gone: Sequence[_Word], came: Sequence[_Word], lead: Sequence[_Word], names: frozenset[str]
) -> bool:
    return len(gone) == len(came) and all(
        _is_typo(old.folded, new.folded) or _is_renamed([old], [new], [*lead, *came[:at]], names)
        for at, (old, new) in enumerate(zip(gone, came, strict=True))
    )


def _is_typo(old: str, new: str) -> bool:
    short, long = sorted((old, new), key=len)
    if (short, long) == ("a", "an"):
        return True
    if not (old + new).isalpha() or (old in ORDINARY and new in ORDINARY):
        return False
    if any(long == prefix + short for prefix in _NEGATING_PREFIXES):
        return False
    if OSA.distance(old, new) > (2 if len(short) >= 7 else 1):
        return False
    if sorted(old) == sorted(new):
        return True
    if len(short) <= 3 and (old in LIMITS or new in LIMITS):
        return False
    # "internal" and "external", or "include" and "exclude", are as close as a typo.
    if len(long) >= 7 and OSA.distance(old, new) == 2:
        return old[:2] == new[:2]
    return old[0] == new[0] or long[1:] == short


def _is_renamed(
    gone: Sequence[_Word], came: Sequence[_Word], lead: Sequence[_Word], names: frozenset[str]
) -> bool:
    """Whether one name of the publisher gave way to another, rather than one party to another."""
    old = [word for word in gone if word.folded not in COMPANY_FORMS]
    new = [word for word in came if word.folded not in COMPANY_FORMS]
    if _folded(old) == _folded(new):
        return True
    if not old or not new or any(word.after_comma for word in new[1:]):
        return False
    if all(_is_ordinary(word.folded) for word in old):
        return False
    if any(word.folded in LIMITS for word in (*old, *new)):
        return False
    if any(_is_ordinary(word.folded) and not word.marked for word in (*old, *new)):
        return False
    if new[0].folded in names and all(word.marked or word.folded in names for word in new):
        return True
    if not all(word.marked and word.folded not in THIRD_PARTIES for word in (*old, *new)):
        return False
    if len(new) == len(came) and any(_is_ordinary(word.folded) for word in new):
        return False
    return not _RECIPIENT.search("".join(f"{_as_written(word)} " for word in lead[-30:]))


def _as_written(word: _Word) -> str:
    return word.text if word.marked and not _is_ordinary(word.folded) else word.folded
