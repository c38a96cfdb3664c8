"""Names for findings that survive reformatting, renumbering and moving a clause."""

import hashlib
import re
import unicodedata

_WORD = re.compile(r"[^\W_]+")
_CLAUSE_NUMBER = re.compile(
    r"""[\s"'“‘§]*+(?:
        (?:
            (?:(?i:section|clause|article)\s)?\d++(?:(?:\.\d++)++[.):]?|[.):])\s  # 3. 3.1 3)
          | \d++\s(?=[A-Z])                        # 3 You agree, but not: 13 year olds agree
          | \((?i:\d++|[a-z]|[ivx]{2,5})\)         # (3) (a) (iv)
          | (?i:[a-z]|[ivx]{2,5})[.)]\s            # a. iv)
        )\s*+
    )*+""",
    re.VERBOSE,
)


def normalise(text: str) -> str:
    """The words of a clause, case-folded, without punctuation or a leading clause number."""
    text = _CLAUSE_NUMBER.sub("", unicodedata.normalize("NFKC", text), count=1)
    return " ".join(_WORD.findall(text.casefold()))


def fingerprint(rule: str, text: str) -> str:
    """A finding about a whole document passes no text, so only its rule counts."""
    return hashlib.sha256(f"{rule}\n{normalise(text)}".encode()).hexdigest()[:16]
