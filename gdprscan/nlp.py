"""The one spaCy pipeline of a process, shared by the splitter and the rules."""

import sys
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language

# spaCy imports torch wherever it is installed, which takes seconds. The command line sets this.
# A program that imports gdprscan keeps its spaCy whole.
spare_torch = False


@cache
def english() -> "Language":
    hidden = spare_torch and "torch" not in sys.modules
    if hidden:
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import spacy
    finally:
        if hidden:
            del sys.modules["torch"]
    return spacy.blank("en")
