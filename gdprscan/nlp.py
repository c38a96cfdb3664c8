"""The one spaCy pipeline of a process, shared by the splitter and the rules."""

import sys
from functools import cache
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

# The command line sets this. A program that imports gdprscan keeps its spaCy whole.
lean = False
# spaCy imports torch where it is installed, which takes seconds. It also imports its own command
# line, whose HTTP client opens a socket to see whether IPv6 works.
_STAND_INS: dict[str, Any] = {"torch": None, "spacy.cli.info": SimpleNamespace(info=None)}


@cache
def english() -> "Language":
    hidden = _STAND_INS.keys() - sys.modules.keys() if lean else set()
    sys.modules.update({name: _STAND_INS[name] for name in hidden})
    try:
        import spacy
    finally:
        for name in hidden:
            del sys.modules[name]
    return spacy.blank("en")
