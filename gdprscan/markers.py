"""The numbers and bullets that open a clause, and the signs that a sentence goes on."""

import re

BULLETS = "•◦▪▫■□●○‣⁃∙·►▶➢➤✓✔☐☑❖◆"
BULLET = re.compile(rf"[{BULLETS}]\s*|[-–—*+]\s+")
_ROMAN = r"(?:x{1,3}(?:ix|iv|v?i{0,3})|ix|iv|vi{0,3}|i{1,3})"
_LABEL = rf"(?:\d{{1,3}}|[a-z]|{_ROMAN}|aa|bb|cc)"
NUMBER = re.compile(
    r"(?:§ ?)?(?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,3}){1,5}(?:\.?[a-z](?=[.)]))?"
    r"(?:[.):]*(?:\s+|$)(?!(?:million|billion|percent|per|times|hours|days|years|[KMGT]B)\b)"
    r"|\.?(?=[A-Z][a-z]))"
    rf"|(?i:\({_LABEL}\)\.?\s*|\[{_LABEL}\]\s+|{_LABEL}(?:\.?\)\s*|\.(?:\s+|$)))"
    r"|\d{1,3}\.(?=[A-Z][a-z])|§ ?\d{1,3}\.?\s+(?=[A-Z])"
)
# Words on which no English sentence ends.
_DANGLING = frozenset(
    "a an the our your their its any and or but nor of to for with from by at on in into as than "
    "that if when where whether unless because including include includes such is are be will "
    "shall may must can not we".split()
)
_CLOSERS = "\"'”’»)] "


def skip_markers(text: str, start: int = 0) -> int:
    """The offset after any bullets and clause numbers at `start`."""
    while marker := NUMBER.match(text, start) or BULLET.match(text, start):
        start = marker.end()
    return start


def is_finished(text: str) -> bool:
    """Whether `text` ends as a sentence does."""
    return text.rstrip(_CLOSERS)[-1:] in (".", "!", "?", "…")


def last_word(text: str) -> str:
    return text.rstrip(":-–—… ").rpartition(" ")[2]


def dangles(text: str) -> bool:
    """Whether `text` stops, colon or not, on a word that needs more to follow."""
    word = last_word(text)
    return word in _DANGLING or (len(word) > 1 and word.isupper() and word.lower() in _DANGLING)
