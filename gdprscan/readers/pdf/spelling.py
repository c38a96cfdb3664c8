"""Puts back the letters that typesetting took: hyphens at line ends, and unmapped ligatures."""

import re

from gdprscan.readers.pdf.glyphs import LINE_END_HYPHEN

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HEAD = re.compile(r"[^\W\d_]*$")
_TAIL = re.compile(r"[^\W\d_]*")
_ADDRESS = re.compile(r"://|@|www\.")
# Compounds that keep their hyphen, whatever the rest of the document does.
_COMPOUND = re.compile(
    r"(?:non|self|third|cross|e|anti|well|up-to)-.*|.*-(?:party|based|related|specific|free)"
    r"|(?:opt|sign|log|built|follow|pop|plug)(?:ed|ing)?-(?:in|out|up)s?"
    r"|pre-(?:tick|check|select|fill|set|enabl|populat|exist|approv).*"
)

# Calibri's ligatures come out as the letters that share their glyph numbers.
_CALIBRI = {"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "Ō": "ft", "ƞ": "tf"}
_UNMAPPED = "\ufffd\ue000-\uf8ff\x01-\x08\x0e-\x1f"
_NOT_LETTER = re.compile(f"[^a-z{_UNMAPPED}]")
_LIGATURE = re.compile(rf"[{_UNMAPPED}ƟƩƫŌƞ](?:(?<=[a-z].)|(?<=\b[A-Z].)|(?=[a-z]{{2}}))")
# Adobe's exporter gives Calibri's "tt" as one "t".
_LOST_T = re.compile(
    r"\b(?:(?:se|ge|le|(?:per|sub|trans)mi)t(?=ing)|(?:wri|forgo)t(?=en\b)|but(?=on)"
    r"|(?:news)?let(?=ers?\b)|(?:per|sub|trans|com)mit(?=ed\b))",
    re.IGNORECASE,
)
# The spellings around each ligature in legal English. "_" is its place; the first match wins.
_SPELLINGS = {
    letters: re.compile(pattern)
    for letters, pattern in {
        "ffi": r"\ba_(?:li|rm|x|dav)|\b(?:o|e|su|insu|tra|di)_c|una_li",
        "ffl": r"\bo_ine",
        "tti": r"(?:se|ge|\ble|pu|mi|cu|forma|cha)_ng",
        "ff": r"\bo_(?:er|ens|enc|s|\b)|\b(?:a|e|una|ine)_(?:ec|or[td]|air)|\b(?:di|su)_er"
        r"|(?:sta|tari)_\b",
        "tt": r"\ba_(?:ach|ack|emp|en|orn|ract|rib)|(?:le|ma|be|wi|pa)_er|(?:wri|go)_en"
        r"|mi_(?:ed|ee)|\bbu_on|bo_om|\bh_p|(?:se|li)_le",
        "ft": r"\ba_er|(?:ea|ina)_er|so_w|\bo_en|(?:gi|the|le|[cd]ra|shi|so)_s?\b",
        "tf": r"pla_orm|por_ol|igh_ul",
        "fl": r"(?:re|con|in|k|\b)_(?:ec|ict|uen|ow|ag|ash|ex|igh|oor|at\b)",
        "fi": r"(?:ti|[^a-z]|speci|veri|odi|pli|quali|ssi|[gm]ni|tis)_(?:c|e[drs]|ab)"
        r"|\bpro_[lt]|bene_[tc]|\bde_[nc]"
        r"|con_(?:[drg]|ne[ds]?\b)|(?:^|ful|log)_(?:r[sme]|n[adeig]|l[etlim]|eld|x|gur|ve\b|t\b)",
        "ti": r"._|_[mtec]",
    }.items()
}


def has_broken_ligatures(lines: list[str]) -> bool:
    return any(not line.isascii() and _LIGATURE.search(line) for line in lines)


def mend_ligatures(text: str) -> list[tuple[int, str]]:
    """The index of each character that stands for several letters, with those letters."""
    found = [(match.start(), _expand(text, match.start())) for match in _LIGATURE.finditer(text)]
    return sorted(found + [(match.end() - 1, "tt") for match in _LOST_T.finditer(text)])


def _expand(text: str, index: int) -> str:
    if text[index] in _CALIBRI:
        return _CALIBRI[text[index]]
    before = _NOT_LETTER.split(text[max(index - 20, 0) : index].lower())[-1]
    after = _NOT_LETTER.split(text[index + 1 : index + 20])[0]
    # Apostrophes lose their mapping as well.
    if after in ("s", "t", "re", "ve", "ll") and before in ("you", "we", "don", "it", "user"):
        return "’"
    for letters, pattern in _SPELLINGS.items():
        if (after or letters != "ti") and pattern.search(f"{before}_{after}"):
            return letters
    return text[index]


class Hyphens:
    """Tells a word's own hyphen from a typesetter's, by how the document spells elsewhere."""

    def __init__(self, lines: list[str]) -> None:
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
        self._hyphenates = verdicts.count(False) * 3 > verdicts.count(True) or verdicts.count(
            None
        ) > 0.03 * len(lines)

    def joint(self, before: str, line: str) -> str:
        """What stands between the two halves: nothing, a hyphen, or a hyphen and a space."""
        head, tail = _halves(before, line)
        if tail in ("and", "or") and head + tail not in self._words:
            return "- "
        in_address = _ADDRESS.search(before.rpartition(" ")[2])
        if in_address or not head or not tail or (line[0].isupper() and not before[-2].isupper()):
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
