"""Refuses a PDF that would take minutes or gigabytes, before PDFium unpacks it."""

import re
import zlib

from gdprscan.errors import UnreadableError

MAX_PAGES = 5_000
MAX_CHARACTERS = 20_000_000
_MEGABYTE = 1_000_000
# Unpacked. PDFium needs some forty times a page's drawing commands in memory.
MAX_STREAM_MB = 15
MAX_FONT_MB = 100
MAX_TOTAL_MB = 500

_STREAM = re.compile(rb">>\s*stream\r?\n?")
_NEVER_READ = re.compile(rb"/Subtype\s*/Image\b|/Type\s*/(?:EmbeddedFile|Metadata)\b")
_FONT = re.compile(rb"/Length1\b|/Subtype\s*/(?:CIDFontType0C|Type1C|OpenType)\b")


def check_unpacked_size(data: bytes) -> None:
    total, end = 0, 0
    view = memoryview(data)
    while match := _STREAM.search(data, end):
        dictionary = data[max(end, match.start() - 2000) : match.start()].rpartition(b" obj")[2]
        end = data.find(b"endstream", match.end())
        if end < 0:
            end = len(data)
        if _NEVER_READ.search(dictionary):
            continue
        limit = MAX_FONT_MB if _FONT.search(dictionary) else MAX_STREAM_MB
        size = _unpacked_size(view[match.end() : end], limit * _MEGABYTE)
        total += size
        if size > limit * _MEGABYTE:
            raise _too_large(f"a part of it unpacks to more than the limit of {limit} MB")
        if total > MAX_TOTAL_MB * _MEGABYTE:
            raise _too_large(f"it unpacks to more than the limit of {MAX_TOTAL_MB} MB")


def check_length(pages: int, characters: int) -> None:
    if pages > MAX_PAGES:
        raise _too_large(f"it has {pages:,} pages, and the limit is {MAX_PAGES:,}")
    if characters > MAX_CHARACTERS:
        raise _too_large(f"it has more than the limit of {MAX_CHARACTERS:,} characters")


def _unpacked_size(stream: bytes | memoryview, limit: int) -> int:
    # A stream may be packed more than once.
    for _ in range(4):
        try:
            stream = zlib.decompressobj().decompress(stream, limit + 1)
        except zlib.error:
            break
        if len(stream) > limit:
            break
    return len(stream)


def _too_large(cause: str) -> UnreadableError:
    return UnreadableError(f"{cause}; split it into parts, or export the text alone")
