"""Tells a privacy notice from a cookie notice and from terms."""

import re
from pathlib import PurePath

from gdprscan.document import Document, Kind

_NAMES: dict[Kind, re.Pattern[str]] = {
    "privacy": re.compile(
        r"privacy|data (?:protection|policy|use policy)|personal (?:data|inf)|gdpr"
    ),
    "cookies": re.compile(r"cookie|tracker|tracking tech"),
    "terms": re.compile(r"\bterms|conditions|agreement|\b(?:tos|tou|eula|t ?& ?cs?)\b|licen[cs]e"),
}
_SIGNS: dict[Kind, tuple[str, ...]] = {
    "privacy": ("personal data", "personal information", "collect", "privacy", "processing"),
    "cookies": ("cookie",),
    "terms": ("terms", "agreement", "liab", "warrant", "licen", "terminat", "arbitrat", "indemn"),
}
# The title may come after a date, a logo's text or a banner.
_TITLE_BLOCKS = 6


def detect_kind(document: Document) -> Kind:
    """Go by the title and the file's name, and by the text where they are silent or disagree."""
    text = " ".join(block.text for block in document.blocks).lower()
    weights = {kind: sum(map(text.count, signs)) for kind, signs in _SIGNS.items()}
    path = PurePath(document.path)
    # A title that the text belies is a menu's entry, or the heading of one section.
    notice, terms = weights["privacy"] + weights["cookies"], weights["terms"]
    titled = _title_kinds(document)
    if terms > 3 * notice + 10:
        titled &= {"terms"}
    elif notice > 3 * terms + 10:
        titled -= {"terms"}
    named = (titled | _named_in(_words_of(path.name))) or _named_in(_words_of(path.parent.name))
    if len(named) == 1:
        return named.pop()
    # Privacy notices speak of cookies and terms too, so it takes a clear lead to be anything else.
    if weights["terms"] > max(weights["privacy"], weights["cookies"], 3):
        return "terms"
    if weights["cookies"] > max(1.5 * weights["privacy"], 3):
        return "cookies"
    if named and "privacy" not in named:
        return max(sorted(named), key=weights.__getitem__)
    return "privacy"


def _title_kinds(document: Document) -> set[Kind]:
    """The kinds that the title names, or else the short lines above the first paragraph."""
    if kinds := _named_in(document.title or ""):
        return kinds
    for block in document.blocks[:_TITLE_BLOCKS]:
        words = block.text.count(" ") + 1
        if block.role == "heading" and words <= 12 and (named := _named_in(block.text)):
            return named if block.level == 1 else kinds | named
        if words > 15:
            break
        if words <= 10 and block.text[-1] not in ".:":
            kinds |= _named_in(block.text)
    return kinds


def _words_of(name: str) -> str:
    return re.sub(r"[-_.]|(?<=[a-z])(?=[A-Z][a-z]{2})", " ", name)


def _named_in(title: str) -> set[Kind]:
    return {kind for kind, name in _NAMES.items() if name.search(title.lower())}
