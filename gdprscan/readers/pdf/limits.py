"""Refuses a PDF that would take minutes or gigabytes, before PDFium unpacks it."""

import re
import zlib

from gdprscan.document import Gap
from gdprscan.errors import UnreadableError

MAX_PAGES = 5_000
MAX_CHARACTERS = 20_000_000
_MEGABYTE = 1_000_000
# Unpacked. PDFium needs up to 300 times the size of a page's text commands in memory.
MAX_TEXT_MB = 2
MAX_STREAM_MB = 15
MAX_FONT_MB = 100
MAX_TOTAL_MB = 500

_STREAM = re.compile(rb">>\s*stream\r?\n?")
_TEXT = re.compile(rb"\bBT\s.*?(?:\bET\b|\Z)", re.DOTALL)
_PACKED = re.compile(rb"/Filter\s*\[?\s*/FlateDecode")
_NEVER_READ = re.compile(rb"/Subtype\s*/Image\b|/Type\s*/(?:EmbeddedFile|Metadata)\b")
_FONT = re.compile(rb"/Length1\b|/Subtype\s*/(?:CIDFontType0C|Type1C|OpenType)\b")


def check_streams(data: bytes) -> tuple[Gap, ...]:
    """Refuse what unpacks too far. A corrupt stream, which PDFium skips silently, is a gap."""
    total, end, corrupt = 0, 0, False
    view = memoryview(data)
    while match := _STREAM.search(data, end):
        dictionary = data[max(end, match.start() - 2000) : match.start()].rpartition(b" obj")[2]
        end = data.find(b"endstream", match.end())
        if end < 0:
            end = len(data)
        if _NEVER_READ.search(dictionary):
            continue
        limit = MAX_FONT_MB if _FONT.search(dictionary) else MAX_STREAM_MB
        packed = view[match.end() : end]
        stream = _unpack(packed, limit * _MEGABYTE)
        corrupt |= stream is packed and len(packed) > 2 and bool(_PACKED.search(dictionary))
        size = len(stream)
        total += size
        if size > limit * _MEGABYTE:
            raise _too_large(f"a part of it unpacks to more than the limit of {limit} MB")
        if limit == MAX_STREAM_MB and _holds_too_much_text(stream):
            raise _too_large(f"a page's text unpacks to more than the limit of {MAX_TEXT_MB} MB")
        if total > MAX_TOTAL_MB * _MEGABYTE:
            raise _too_large(f"it unpacks to more than the limit of {MAX_TOTAL_MB} MB")
    if corrupt and b"/Encrypt" not in data:
        return (Gap("a damaged part", "it cannot be unpacked; download or export the file again"),)
    return ()


def check_length(pages: int, characters: int) -> None:
    if pages > MAX_PAGES:
        raise _too_large(f"it has {pages:,} pages, and the limit is {MAX_PAGES:,}")
    if characters > MAX_CHARACTERS:
        raise _too_large(f"it has more than the limit of {MAX_CHARACTERS:,} characters")


def _holds_too_much_text(stream: bytes | memoryview) -> bool:
    limit = MAX_TEXT_MB * _MEGABYTE
    return len(stream) > limit and sum(map(len, _TEXT.findall(stream))) > limit


def _unpack(stream: bytes | memoryview, limit: int) -> bytes | memoryview:
    # A stream may be packed more than once.
    for _ in range(4):
        try:
            stream = zlib.decompressobj().decompress(stream, limit + 1)
        except zlib.error:
            break
        if len(stream) > limit:
            break
    return stream


def _too_large(cause: str) -> UnreadableError:
    return UnreadableError(f"{cause}; split it into parts, or export the text alone")
