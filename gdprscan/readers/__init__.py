"""Turns a file of any format that we read into a Document. Parsers are imported on first use."""

import hashlib
import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from gdprscan.document import Document, Source
from gdprscan.errors import UnreadableError
from gdprscan.files import decode

_FORMATS = {
    ".pdf": "pdf",
    ".docx": "docx",
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd"], "markdown"),
    ".mdx": "mdx",
    **dict.fromkeys([".txt", ".text"], "text"),
    ".rst": "rst",
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".jinja", ".jinja2", ".j2", ".njk", ".liquid", ".twig"], "html"),
    **dict.fromkeys([".hbs", ".erb", ".ejs"], "html"),
    ".json": "json",
    ".yaml": "yaml",
    ".yml": "yaml",
}
SUFFIXES = frozenset(_FORMATS)

# Each text format's module, and its function that reads text into a Flow.
_PARSERS = {
    "markdown": ("markdown", "parse"),
    "mdx": ("markdown", "parse_mdx"),
    "text": ("text", "parse"),
    "rst": ("rst", "parse"),
    "html": ("html", "parse"),
    "json": ("locale", "parse_json"),
    "yaml": ("locale", "parse_yaml"),
}
_MEGABYTE = 1_000_000
# Pictures make these three large.
_SIZE_LIMITS = {"pdf": 100, "docx": 100, "html": 30}
_TEXT_SIZE_LIMIT = 10
_MOST_LINES = 500_000

_REMEDIES = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages"], "save it as .docx or PDF"),
    **dict.fromkeys(
        [".jsx", ".tsx", ".js", ".ts", ".vue", ".svelte", ".astro", ".php"],
        "check the built HTML page instead",
    ),
    **dict.fromkeys(
        [".png", ".jpg", ".jpeg", ".tif", ".tiff"], "run it through OCR and check the text"
    ),
}
_ANY_FORMAT = "convert it to PDF, DOCX, HTML, Markdown or plain text"
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_HTML = re.compile(r"\s*<(?:!doctype|\?xml|html|head|body|div|p|h[1-6]|section|main)\b", re.I)
_JSON = re.compile(r'\s*(?:\{\s*"[^"\n]*"\s*:|\[\s*(?:\{\s*"|"[^"\n]*"\s*(?:,|\]\s*\Z)))')
_MARKDOWN = re.compile(r"^#{1,6} |\A---\s|\*\*\w|\]\(|<!--|</\w+>|^\|? ?:?-{3,}:? ?\|", re.M)


def read_document(source: Source) -> Document:
    """Read a file, or the bytes in `source.data`. Raises UnreadableError."""
    from gdprscan.readers.mending import mend

    suffix = Path(source.path).suffix.lower()
    named = _FORMATS.get(suffix)
    data = _load(Path(source.path)) if source.data is None else source.data
    if suffix and not named:
        remedy = _REMEDIES.get(suffix, _ANY_FORMAT)
        raise UnreadableError(f"gdprscan does not read {suffix} files; {remedy}")
    if not data:
        raise UnreadableError("it is empty")
    format_ = _binary_format(data, named) or named
    _check_size(len(data), format_)
    sha256 = hashlib.sha256(data).hexdigest()
    document: Document
    if format_ in ("pdf", "docx"):
        document = import_module(f"{__name__}.{format_}").read(source.path, data, sha256)
    else:
        document = _read_text(source.path, _decode(data), format_, sha256)
    if not any(character.isalpha() for block in document.blocks for character in block.text):
        cause = document.gaps[0].cause if document.gaps else "it holds no text"
        raise UnreadableError(cause)
    # The strings of a locale file are unrelated to their neighbours.
    if document.format in ("json", "yaml"):
        return document
    return replace(document, blocks=mend(document.blocks))


def _load(path: Path) -> bytes:
    try:
        _check_size(path.stat().st_size, _FORMATS.get(path.suffix.lower(), "pdf"))
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            return file.read() if path.is_file() else file.read(100 * _MEGABYTE + 1)
    except FileNotFoundError as error:
        raise UnreadableError("there is no such file") from error
    except OSError as error:
        raise UnreadableError(f"it cannot be opened: {error.strerror}") from error


def _check_size(size: int, format_: str | None) -> None:
    limit = _SIZE_LIMITS.get(format_ or "text", _TEXT_SIZE_LIMIT)
    if size > limit * _MEGABYTE:
        raise UnreadableError(f"it is larger than the limit of {limit} MB; split it into parts")


def _binary_format(data: bytes, named: str | None) -> str | None:
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"PK\x03\x04") and named is None:
        return "docx"
    if data.startswith(b"{\\rtf"):
        raise UnreadableError(f"it is an RTF file; {_REMEDIES['.rtf']}")
    return None


def _decode(data: bytes) -> str:
    text = decode(data)
    if len(_BINARY.findall(text, 0, 4096)) > min(len(text), 4096) / 50:
        raise UnreadableError(f"it holds binary data, not text; {_ANY_FORMAT}")
    # Old Macs end lines with a lone carriage return. The swap moves no offset.
    return re.sub(r"\r(?!\n)", "\n", text)


def _read_text(path: str, text: str, format_: str | None, sha256: str) -> Document:
    from gdprscan.readers.flow import Flow

    if text.count("\n") > _MOST_LINES:
        raise UnreadableError(f"it is past the limit of {_MOST_LINES:,} lines; split it into parts")
    format_ = format_ or _sniff(text)
    module, function = _PARSERS[format_]
    flow = Flow(text)
    getattr(import_module(f"{__name__}.{module}"), function)(text, flow)
    return flow.document(path, format_, sha256)


def _sniff(text: str) -> str:
    """The format of standard input, or of a file with no suffix."""
    if _HTML.match(text):
        return "html"
    if _JSON.match(text):
        return "json"
    return "markdown" if _MARKDOWN.search(text) else "text"
