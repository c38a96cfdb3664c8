"""Puts back the letters that typesetting took: hyphens at line ends, and unmapped ligatures."""

import re
from collections.abc import Iterable

from gdprscan.readers.pdf.glyphs import LINE_END_HYPHEN

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HEAD = re.compile(r"[^\W\d_]*$")
_TAIL = re.compile(r"[^\W\d_]*")
# Compounds that keep their hyphen, whatever the rest of the document does.
_COMPOUND = re.compile(
    r"(?:non|self|third|cross|e|anti|well|up-to)-.*|.*-(?:party|based|related|specific|free)"
    r"|(?:opt|sign|log|built|follow|pop|plug)(?:ed|ing)?-(?:in|out|up)s?"
    r"|pre-(?:tick|check|select|fill|set|enabl|populat|exist|approv).*"
)

# Calibri's ligatures come out as the letters that share their glyph numbers.
_CALIBRI = {"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "Ō": "ft", "ƞ": "tf"}
_UNMAPPED = "\ufffd\ue000-\uf8ff\x01-\x08\x0e-\x1f"
LIGATURE = re.compile(rf"[{_UNMAPPED}ƟƩƫŌƞ](?:(?<=[a-z].)|(?<=\b[A-Z].)|(?=[a-z]{{2}}))")
# The spellings around each ligature in legal English. "_" is its place; the first match wins.
_SPELLINGS = {
    letters: re.compile(pattern)
    for letters, pattern in {
        "ffi": r"a_(?:li|rm|x|dav)|\bo_c(?:e|ial)|\b(?:e|su|insu|tra|di)_c",
        "ffl": r"\bo_ine",
        "tti": r"(?:se|ge|le|pu|mi|cu|forma)_ng",
        "ff": r"\bo_(?:er|en|s|\b)|\b(?:a|e|una|ine)_(?:ect|or[td]|air)|\b(?:di|su)_er|sta_\b|tari_",
        "tt": r"\ba_(?:ach|ack|empt|en|orn|ract|rib)|(?:le|ma|be|wi|pa)_er|wri_en|mi_(?:ed|ee)"
        r"|bu_on|bo_om|\bh_p|(?:se|li)_le",
        "ft": r"\ba_er|ea_er|so_w|\bo_en|(?:gi|the|le|dra|shi|so)_s?\b",
        "tf": r"pla_orm|por_ol",
        "fl": r"(?:re|con|in|\b)_(?:ect|ict|uen|ow|ag|ash|ex|igh|oor|at\b)",
        "fi": r"(?:ti|ci|ri|di|li|si|ni|ui|ali|tis)_(?:c|e[drs]|ab)|(?:pro|bene|de|con|re)_[ltndgrc]"
        r"|\b(?:un|ful)?_(?:r[sme]|n[adeig]|l[etl]|eld|x|gur|ve|ft|t\b|tn|sc)",
        "ti": r"[a-z]_|_[mtec]",
    }.items()
}


def expand_ligature(text: str, index: int) -> str:
    """The letters that the character at `index` most likely stands for."""
    if text[index] in _CALIBRI:
        return _CALIBRI[text[index]]
    before = re.split("[^a-z]", text[max(index - 20, 0) : index].lower())[-1]
    after = re.split("[^a-z]", text[index + 1 : index + 20])[0]
    # Between words, or before a word's last letters, it may as well be a quotation mark.
    if after in ("s", "t", "re", "ve", "ll") and before in ("you", "we", "don", "it", "user"):
        return "’"
    for letters, pattern in _SPELLINGS.items():
        if (after or letters != "ti") and pattern.search(f"{before}_{after}"):
            return letters
    return text[index]


class Hyphens:
    """Tells a word's own hyphen from a typesetter's, by how the document spells elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: set[str] = set()
        breaks = []
        before = ""
        for line in lines:
            whole = line.lower()
            if before.endswith(LINE_END_HYPHEN):
                breaks.append(_halves(before, line))
                whole = whole[len(breaks[-1][1]) :]
            if line.endswith(LINE_END_HYPHEN):
                whole = whole.rpartition(" ")[0]
            self._words.update(whole.split())
            before = line
        self._words = set(_WORD.findall(" ".join(self._words)))
        verdicts = [self._evidence(*halves) for halves in breaks]
        # Unless it hyphenates, a program breaks a word only at a hyphen that is already there.
        self._hyphenates = verdicts.count(False) * 3 >= verdicts.count(True)

    def joint(self, before: str, line: str) -> str:
        """What stands between the two halves: nothing, a hyphen, or a hyphen and a space."""
        head, tail = _halves(before, line)
        if tail in ("and", "or") and head + tail not in self._words:
            return "- "
        if not head or not tail or (line[0].isupper() and not before[-2].isupper()):
            return "-"
        keep = self._evidence(head, tail)
        return "-" if keep or (keep is None and not self._hyphenates) else ""

    def _evidence(self, head: str, tail: str) -> bool | None:
        if f"{head}-{tail}" in self._words or _COMPOUND.fullmatch(f"{head}-{tail}"):
            return True
        if head + tail in self._words:
            return False
        both_words = min(len(head), len(tail)) > 2 and {head, tail} <= self._words
        return True if both_words else None


def _halves(before: str, line: str) -> tuple[str, str]:
    head, tail = _HEAD.search(before[-40:-1]), _TAIL.match(line)
    return (head[0].lower() if head else ""), (tail[0].lower() if tail else "")
