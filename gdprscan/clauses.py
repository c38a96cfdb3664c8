"""Splits a document into clauses: on its structure first, then into sentences."""

import re

from gdprscan.document import Block, Clause, Document
from gdprscan.markers import NUMBER, dangles, is_finished, last_word
from gdprscan.sentences import split_sentences

# A longer lead-in is cut to its end, since every item under it repeats it.
_LONGEST_LEAD_IN = 500
_SUBJECT = re.compile(r"(?:we|you|i|it|they|there|this|these|please)\b", re.I)
_OPENING_PHRASE = re.compile(
    r"(?:if|when|where|by|in|for|to|unless|once|as|with|upon|while|after)\b"
    r"[^.;]{0,300}?, (?:then )?(?:we|you|please)\b",
    re.I,
)
_VERB_OR_RELATIVE = re.compile(
    r"\b(?:(?P<verb>is|are|was|were|will|shall|may|must|can|cannot|should|has|have|does|means)"
    r"|that|which|who|whom|when|where|whether|how|what|if|as|to|we|you|they|it)\b|\(",
    re.I,
)
_LABEL = re.compile(r"[A-Z][^:.]{0,80}?(?::| [-–—]) (?=[A-Z])")


def split_clauses(document: Document) -> tuple[Clause, ...]:
    """Every sentence of every block, headings included, in order."""
    clauses: list[Clause] = []
    outline: list[Block] = []
    headings: tuple[str, ...] = ()
    lists = _Lists()
    for index, block in enumerate(document.blocks):
        if block.role == "heading":
            outline = [above for above in outline if above.level < block.level]
            headings = tuple(above.text for above in outline)
        lead_in = lists.enter(block)
        text = ""
        for start, end in split_sentences(block.text):
            text = block.text[start:end]
            if lead_in and _continues(lead_in, text):
                text = f"{lead_in} {text}"
            lead_in = ""
            location = document.locate(block, start, end)
            clauses.append(Clause(text, index, (start, end), location, headings))
        lists.leave(block, text)
        if block.role == "heading":
            outline.append(block)
            headings = (*headings, block.text)
    return tuple(clauses)


class _Lists:
    """Follows marked and typed lists through the blocks, to find each entry's lead-in."""

    def __init__(self) -> None:
        # Each open list's style and lead-in, outermost first.
        self._open: dict[object, str] = {}
        self._offered = ""
        self._letter = ""

    def enter(self, block: Block) -> str:
        style = self._style(block)
        if style is None:
            self._open.clear()
            return ""
        lead_in = self._open.setdefault(style, self._offered)
        while next(reversed(self._open)) != style:
            self._open.popitem()
        return lead_in

    def leave(self, block: Block, last_clause: str) -> None:
        self._offered = ""
        if last_clause and _leads_in(last_clause, block):
            self._offered = last_clause
            if len(last_clause) > _LONGEST_LEAD_IN:
                self._offered = last_clause[-_LONGEST_LEAD_IN:].partition(" ")[2]

    def _style(self, block: Block) -> object:
        """What the entries of one list have in common. None for a block that is in no list."""
        if block.role == "heading":
            return None
        place = block.role, block.level
        if number := NUMBER.match(block.text):
            label = number[0].strip("()[]. ")
            if label[0].isdigit() or not label.isalpha():
                return place, label.count(".")
            # After (h), (i) is a letter.
            follows = len(label) == 1 and self._letter == chr(ord(label) - 1)
            if label.lower().strip("ivx") or follows:
                self._letter = label
                return place, "letter", label.islower()
            return place, "roman", label.islower()
        if block.role == "item" or (block.role == "paragraph" and block.text[0].islower()):
            return place
        return None


def _leads_in(text: str, block: Block) -> bool:
    if text.endswith(":"):
        return True
    if is_finished(text) or block.role == "heading" or text.endswith((";", "; and", "; or")):
        return False
    return dangles(text) or text[-1] in ",-–—" or bool(_SUBJECT.match(text))


def _continues(lead_in: str, text: str) -> bool:
    """Whether an entry's first sentence needs the lead-in to make sense."""
    if last_word(lead_in).lower() == "that":
        return True
    if text[0].islower() and dangles(lead_in):
        return True
    return not _is_sentence(text)


def _is_sentence(text: str) -> bool:
    """Whether `text` has a subject and verb of its own, as far as its small words tell."""
    if label := _LABEL.match(text):
        text = text[label.end() :]
    if _SUBJECT.match(text) or _OPENING_PHRASE.match(text):
        return True
    first = _VERB_OR_RELATIVE.search(text)
    return bool(first and first["verb"] and first.start())
