"""Which files a list of paths stands for. In a folder: those that look like notices or terms."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gdprscan.document import Source
from gdprscan.errors import UnreadableError
from gdprscan.readers import SUFFIXES, read_document
from gdprscan.results import DocumentResult, Remark

STANDARD_INPUT = Path("-")

# Other languages are here so that a translation is refused by name rather than passed over.
_NAME = re.compile(
    r"privacy|\bcookies?\b|cookie(?:policy|notice)|\bterms(?:of|and|\b)|\b(?:tos|eula|legal)\b"
    r"|\b(?:data (?:protection|policy)|trackers? policy|(?:user|subscriber) agreement)\b"
    r"|\b(?:conditions of|general conditions|consent (?:form|notice)|gdpr (?:notice|policy))\b"
    r"|datenschutz|nutzungsbedingungen|confidentialit[eé]|privacidad|\b(?:agb|cgu|cgv)\b"
)
_FOLDER = re.compile(
    r"(?:legal|policies|notices|privacy|terms|tos)(?: (?:docs|documents|pages))?"
    r"|(?:.* )?(?:(?:privacy|cookies?) (?:polic(?:y|ies)|notices?)|terms (?:of|and) \w+)"
)
_LANGUAGE = r"[a-z]{2}(?: [a-z]{2})?"
_DATA_NAME = re.compile(
    r"(?:.* )?(?:privacy|cookies?|terms|tos|eula|legal)"
    rf"(?: ?(?:policy|notice|statement|banner|of use|of service|and conditions))?(?: {_LANGUAGE})?"
)
_TITLE = re.compile(
    r"\b(?:privacy|cookies?|data protection|trackers?)(?: (?:and|&|&amp;) \w+)?"
    r" (?:policy|notice|statement)\b|\bterms (?:of (?:use|service)|(?:and|&|&amp;) conditions)\b"
    r"|\b(?:user|subscriber|services?) agreement\b|\bend.user licen[cs]e agreement\b"
    r"|^\W*(?:privacy|cookies|terms)\W*$|datenschutzerkl|politique de confidentialit",
    re.IGNORECASE,
)
_MARKED_TITLE = re.compile(
    r"<(?:title|h1)\b[^<>]*>(?:\s|<[^<>]*>)*([^<]*)|^(?:title:|#{1,2} )(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_OWN_REPORT = re.compile(
    r'<meta name="generator" content="gdprscan|\A## Consent check:|\A\{\s*"schema_version"'
)
_PROJECT_FILE = re.compile(
    r"(?:readme|changelog|changes|contributing|licen[cs]e|code of conduct|gdprscan)\b"
)
_NOT_OURS = {"node_modules", "site-packages", "__pycache__"}
# Mostly settings and data, so that only a name can single one out.
_DATA_SUFFIXES = {".json", ".yaml", ".yml"}
_PAGE_SOURCES = {".jsx", ".tsx", ".js", ".ts", ".vue", ".svelte", ".astro", ".php", ".pug"}
_OTHER_DOCUMENTS = {".doc", ".odt", ".rtf", ".pages", ".epub", ".tex", ".adoc", ".po"}
_HEAD_BYTES = 65_536
_LONGEST_TITLE = 120
_EXAMPLES = 3


@dataclass(frozen=True, slots=True)
class Found:
    documents: list[Path]
    errors: tuple[DocumentResult, ...]
    remarks: tuple[Remark, ...]


def find_documents(
    paths: Sequence[Path],
    *,
    included: Callable[[Path], bool] = lambda path: False,
    excluded: Callable[[Path], bool] = lambda path: False,
) -> Found:
    """List each document once. A file that is named counts whatever it looks like."""
    documents: dict[str, Path] = {}
    errors: list[DocumentResult] = []
    remarks: list[Remark] = []
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is denied)
            found = _search(path, included, excluded)
        elif path == STANDARD_INPUT:
            found = Found([path], (), ())
        elif excluded(path):
            found = Found([], (), (_exclusion(path),))
        elif not os.path.exists(path):  # noqa: PTH110
            found = Found([], (DocumentResult(str(path), error="no such file or folder"),), ())
        else:
            found = Found([path], (), ())
        for document in found.documents:
            documents.setdefault(os.path.realpath(document), document)
        errors += found.errors
        remarks += found.remarks
    return Found(list(documents.values()), tuple(errors), tuple(dict.fromkeys(remarks)))


def _search(
    folder: Path, included: Callable[[Path], bool], excluded: Callable[[Path], bool]
) -> Found:
    documents: list[Path] = []
    errors: list[DocumentResult] = []
    remarks: list[Remark] = []
    others: list[Path] = []
    own_name = folder.resolve().name
    for path, hidden in _walk(folder, errors):
        suffix = path.suffix.lower()
        folders = (own_name, *path.relative_to(folder).parts[:-1])
        named = not hidden and _has_legal_name(path, folders)
        if excluded(path):
            if named and suffix in SUFFIXES:
                remarks.append(_exclusion(path))
        elif included(path):
            documents.append(path)
        elif hidden:
            continue
        elif suffix in SUFFIXES or (not suffix and named and path.name.isupper()):
            if _is_notice(path, named):
                documents.append(path)
            elif suffix not in _DATA_SUFFIXES and not _PROJECT_FILE.match(_words(path.stem)):
                others.append(path)
        elif named and suffix in _PAGE_SOURCES:
            message = "skipped: this format is not read; check the page that is built from it"
            remarks.append(Remark("not-checked", message, str(path)))
        elif named and suffix in _OTHER_DOCUMENTS:
            message = "skipped: this format is not read; save it as PDF, DOCX, HTML or text"
            remarks.append(Remark("not-checked", message, str(path)))
    if others:
        examples = ", ".join(str(path.relative_to(folder)) for path in others[:_EXAMPLES])
        rest = f" and {len(others) - _EXAMPLES} more" if len(others) > _EXAMPLES else ""
        message = f"skipped as neither a notice nor terms, by name and title: {examples}{rest}"
        remarks.append(Remark("not-checked", message, str(folder)))
    if not documents and not errors:
        message = (
            "nothing to check: no file in this folder looks like a notice or terms. "
            "Name the files, or list them under `include` in gdprscan.toml"
        )
        errors.append(DocumentResult(str(folder), error=message))
    return Found(documents, tuple(errors), tuple(remarks))


def _walk(folder: Path, errors: list[DocumentResult]) -> Iterator[tuple[Path, bool]]:
    """Yield each file in a fixed order, and whether it or a folder above it is hidden."""

    def refuse(error: OSError) -> None:
        errors.append(DocumentResult(str(Path(error.filename)), error=error.strerror))

    seen: set[str] = set()
    for parent, folders, files in os.walk(folder, onerror=refuse, followlinks=True):
        real = os.path.realpath(parent)
        if real in seen or "pyvenv.cfg" in files:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(set(folders) - _NOT_OURS - {".git"})
        hidden = any(part.startswith(".") for part in Path(parent).relative_to(folder).parts)
        for name in sorted(files):
            # Word leaves a "~$" lock file beside an open document.
            yield Path(parent, name), hidden or name.startswith((".", "~$"))


def _exclusion(path: Path) -> Remark:
    return Remark("not-checked", "excluded by the configuration", str(path))


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z]\w)", " ", name))).lower()


def _has_legal_name(path: Path, folders: Sequence[str]) -> bool:
    name = _words(path.stem)
    if _PROJECT_FILE.match(name):
        return False
    if path.suffix.lower() in _DATA_SUFFIXES and not re.fullmatch(_LANGUAGE, name):
        return bool(_DATA_NAME.fullmatch(name))
    if _NAME.search(name) or path.stem.lower() == "tos":
        return True
    return any(_FOLDER.fullmatch(_words(folder)) for folder in folders)


def _is_notice(path: Path, named: bool) -> bool:
    suffix = path.suffix.lower()
    if not named and (suffix in _DATA_SUFFIXES or _PROJECT_FILE.match(_words(path.stem))):
        return False
    if not path.is_file():
        return named
    try:
        if suffix in (".pdf", ".docx"):
            return named or _has_legal_title(_opening_of(path))
        with path.open("rb") as file:
            # Titles are matched on ASCII words, which without NULs are alike in every encoding.
            head = file.read(_HEAD_BYTES).replace(b"\0", b"").decode("ascii", "ignore")
    except (OSError, UnreadableError):
        return named
    marked = [tagged or headed for tagged, headed in _MARKED_TITLE.findall(head)[:2]]
    opening = [line for line in head.splitlines() if re.search(r"\w", line)][:2]
    return not _OWN_REPORT.search(head) and (named or _has_legal_title(marked + opening))


def _opening_of(path: Path) -> list[str]:
    document = read_document(Source(str(path)))
    return [document.title or "", *(block.text for block in document.blocks[:3])]


def _has_legal_title(lines: Sequence[str]) -> bool:
    return any(len(line) <= _LONGEST_TITLE and _TITLE.search(line.strip()) for line in lines)
