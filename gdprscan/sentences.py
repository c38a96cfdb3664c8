"""Where the sentences of a block begin and end.

A pattern finds the few places that could end a sentence. spaCy's tokenizer then says whether the
full stop belongs to the word before it, and rules for legal text settle the rest.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from gdprscan.document import Span
from gdprscan.markers import BULLETS, skip_markers
from gdprscan.nlp import english

_CANDIDATE = re.compile(
    rf"[.!?…。{BULLETS}](?:(?<=[{BULLETS}])|(?P<closers>[\"'”’»)\]]*+)(?: |(?=[A-Z])))"
)
_NEXT_WORD = re.compile(r"[\"'“‘«(\[]*([^\W_]*)(.?)")
_LETTER = re.compile(r"[^\W\d_]")
# These point at what follows, so they never end a sentence.
_POINTERS = frozenset(
    "e.g eg i.e ie cf viz vs v mr mrs ms dr prof incl excl esp resp approx".split()
)
# Those that spaCy's English does not know. They end a sentence only before a usual first word.
_ABBREVIATIONS = frozenset(
    "art arts artt sec secs sect para paras par lit no nos nr num cl ch chap p pp pt s ss seq al "
    "etc ff reg regs dir sched subs subsec subpara vol fig ref tel ext attn dept ave blvd rd st "
    "ste str fl inc ltd llc llp plc pty pte pvt co corp gmbh sarl civ cal stat ann rev govt min "
    "max ca abs".split()
)
_OPENERS = frozenset(
    "we you your our the this these those that it its they their there if when where while by for "
    "in on to as any all each some please however unless although such an a no once after with "
    "without upon except use using continued continuing accordingly therefore also additionally "
    "furthermore moreover see what how i".split()
)
_LOWER_CASE_OPENERS = frozenset("we you by if this please".split())
# How far to look for the other half of a bracket, and for the start of a word.
_REACH = 300


def split_sentences(text: str) -> Iterator[Span]:
    """Each sentence's span. Only bullets, clause numbers and stray punctuation lie outside."""
    start = skip_markers(text)
    for candidate in _CANDIDATE.finditer(text, start):
        if candidate.start() < start:
            continue
        if candidate[0] in BULLETS:
            if text[candidate.start() - 1] not in " .:;":
                continue
            end = candidate.start()
        elif _ends_sentence(text, start, candidate):
            end = candidate.end()
        else:
            continue
        if _LETTER.search(text, start, end):
            yield start, end - (text[end - 1] == " ")
        start = skip_markers(text, end)
    if _LETTER.search(text, start):
        yield start, len(text)


def _ends_sentence(text: str, start: int, candidate: re.Match[str]) -> bool:
    stop, after = candidate.span()
    floor = max(start, stop - _REACH)
    word_start = max(text.rfind(" ", floor, stop) + 1, floor)
    word = text[word_start:stop].rpartition("-")[2].lstrip("\"'“‘«([")
    following = _NEXT_WORD.match(text, after)
    assert following
    next_word = following[1]
    opens = next_word.lower() in _OPENERS and next_word[0].isupper() and following[2] != "."
    if text[after : after + 1] in ",;:.)" or _in_brackets(text, start, floor, after):
        return False
    if text[after - 1] != " " and not _is_run_together(word, next_word, following[2], opens):
        return False
    is_lower = next_word.islower() and skip_markers(text, after) == after
    if text[stop] != "." or candidate["closers"]:
        # "Yahoo! Mail" and 'see "Who are we?" below' go on.
        is_name = text[stop] == "!" and word[:1].isupper() and not opens
        return not is_lower and not is_name and (opens or not _is_abbreviation(word))
    # "i. e." is as good as "i.e."
    if word.lower() in _POINTERS or (len(word) == len(next_word) == 1 and following[2] == "."):
        return False
    if word.isdigit() and text[word_start - 2 : word_start] in (": ", "; "):
        return len(word) > 2
    if _is_abbreviation(word):
        return opens and text[after] != "("
    return (
        not is_lower or (len(word) > 4 and text[after] != "(") or next_word in _LOWER_CASE_OPENERS
    )


def _is_run_together(word: str, next_word: str, then: str, opens: bool) -> bool:
    """Whether "one.Two" is two sentences that lost their space, and no name or address."""
    if len(word) < 2 or then not in (" ", ",", ":", "’", "'") or "/" in word:
        return False
    is_word = word.isalpha() and (word.islower() or (word.istitle() and len(next_word) > 3))
    return opens or (is_word and next_word.istitle() and next_word not in ("Com", "Net", "Org"))


def _in_brackets(text: str, start: int, floor: int, offset: int) -> bool:
    """Whether `offset` lies in brackets that opened in the middle of the sentence."""
    opening = text.rfind("(", floor, offset)
    if opening <= start or text.find(")", opening, offset) >= 0:
        return False
    closing = text.find(")", offset, offset + _REACH)
    return closing >= 0 and text.find("(", offset, closing) < 0


@lru_cache(maxsize=20_000)
def _is_abbreviation(word: str) -> bool:
    if word.lower() in _ABBREVIATIONS or re.fullmatch(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]", word):
        return True
    return len(word) < 7 and word[-1:].isalpha() and english().tokenizer(f"{word}.")[-1].text != "."
