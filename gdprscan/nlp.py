"""The one spaCy pipeline of a process, shared by the splitter and the rules."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language


@cache
def english() -> "Language":
    import spacy

    return spacy.blank("en")
