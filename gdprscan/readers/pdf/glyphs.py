"""Words and drawings on a page, from PDFium in a few calls a word."""

import ctypes
import math
import re
from array import array
from collections import deque
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

# What PDFium puts in place of a hyphen that ends a line, and of the line break after it.
LINE_END_HYPHEN = "\ufffe"
_WORD = re.compile(r"[^\s\ufffe]+(?:\xa0[^\s\ufffe]+)*\ufffe?")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|[-,]bd|cmbx|-medi$", re.IGNORECASE)

# Left, top, right and bottom in points, with the text upright and y growing downwards.
Box = tuple[float, float, float, float]


class Word(NamedTuple):
    start: int
    end: int
    left: float
    top: float
    right: float
    bottom: float


class Style(NamedTuple):
    baseline: float
    size: float
    upright: bool


def _untyped(function: Any, result: Any, *arguments: Any) -> Callable[..., int]:
    """The same C function, taking addresses as integers, which ctypes converts much faster."""
    address = ctypes.cast(function, ctypes.c_void_p).value or 0
    return ctypes.CFUNCTYPE(result, *arguments)(address)


_POINTER, _INT = ctypes.c_void_p, ctypes.c_int
_char_box = _untyped(raw.FPDFText_GetLooseCharBox, _INT, _POINTER, _INT, _POINTER)
_object_at = _untyped(raw.FPDFPage_GetObject, _POINTER, _POINTER, _INT)
_object_type = _untyped(raw.FPDFPageObj_GetType, _INT, _POINTER)
_object_bounds = _untyped(raw.FPDFPageObj_GetBounds, _INT, *[_POINTER] * 5)


class Glyphs:
    """A page's characters. `text[i]` is the character that PDFium numbers `i`."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page
        self._matrix = raw.FS_MATRIX()
        self._font_name = ctypes.create_string_buffer(256)
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._load()
        turns = [self._turn(start) for start, _ in self._spans[:: len(self._spans) // 9 + 1]]
        # How many quarter turns anticlockwise most of the text is set at.
        self._turns = max((0, 1, 2, 3), key=turns.count)
        if page.get_rotation() != 90 * self._turns:
            # PDFium sorts text as it would be displayed, which shuffles lines that lie sideways.
            page.set_rotation(90 * self._turns)
            self._load()
        self.box = self._upright(*page.get_bbox())

    def words(self) -> list[Word]:
        firsts = self.boxes([start for start, _ in self._spans])
        lasts = self.boxes([end - 1 for _, end in self._spans])
        return [
            Word(start, end, first[0], first[1], last[2], first[3])
            for (start, end), first, last in zip(self._spans, firsts, lasts, strict=True)
        ]

    def boxes(self, indices: Sequence[int]) -> list[Box]:
        floats = array("f", bytes(16 * len(indices)))
        first = floats.buffer_info()[0]
        slots = range(first, first + 16 * len(indices), 16)
        deque(map(_char_box, repeat(ctypes.addressof(self._handle.contents)), indices, slots), 0)
        return [
            self._upright(left, bottom, right, top) if self._turns else (left, -top, right, -bottom)
            for left, top, right, bottom in zip(*[iter(floats)] * 4, strict=True)
        ]

    def on_page(self, x: float, y: float) -> tuple[float, float]:
        """A point of a Box, in the page's own coordinates."""
        y = -y
        for _ in range(self._turns):
            x, y = -y, x
        return x, y

    def style(self, index: int) -> Style:
        upright = self._turn(index) == self._turns
        scale = math.hypot(self._matrix.c, self._matrix.d)
        size = abs(raw.FPDFText_GetFontSize(self._handle, index)) * scale
        raw.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        x, y = self._x.value, self._y.value
        return Style(self._upright(x, y, x, y)[1], max(round(size, 1), 1.0), upright)

    def is_bold(self, index: int) -> bool:
        # PDFium's own font weight is a guess from the stem width, and often wrong.
        self._font_name.value = b""
        raw.FPDFText_GetFontInfo(self._handle, index, self._font_name, 256, None)
        return bool(_BOLD_FONT.search(self._font_name.value))

    def drawings(self) -> tuple[list[Box], list[Box]]:
        """The bounds of the page's paths, and of its pictures and nested drawings."""
        page = ctypes.addressof(self._page.raw.contents)
        objects = list(map(_object_at, repeat(page), range(raw.FPDFPage_CountObjects(self._page))))
        bounds = array("f", bytes(16))
        first = bounds.buffer_info()[0]
        paths: list[Box] = []
        pictures: list[Box] = []
        for address, kind in zip(objects, map(_object_type, objects), strict=True):
            if kind != raw.FPDF_PAGEOBJ_TEXT:
                _object_bounds(address, first, first + 4, first + 8, first + 12)
                (paths if kind == raw.FPDF_PAGEOBJ_PATH else pictures).append(
                    self._upright(*bounds)
                )
        return paths, pictures

    def _load(self) -> None:
        self._text_page = self._page.get_textpage()
        self._handle = self._text_page.raw
        self.text = self._read_text()
        self._spans = [match.span() for match in _WORD.finditer(self.text)]

    def _read_text(self) -> str:
        count = self._text_page.count_chars()
        units = (ctypes.c_ushort * (2 * count + 1))()
        raw.FPDFText_GetText(self._handle, 0, count, units)
        text = bytes(units).decode("utf-16-le", "replace").rstrip("\0")
        if len(text) == count:
            return text
        # The page's text leaves out control characters and joins surrogates, so the numbers slip.
        codes = [raw.FPDFText_GetUnicode(self._handle, index) for index in range(count)]
        text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
        text = re.sub(
            "[\ud800-\udbff][\udc00-\udfff]",
            lambda pair: pair[0].encode("utf-16", "surrogatepass").decode("utf-16") + "\u200b",
            text,
        )
        return re.sub("[\0\ud800-\udfff]", "\ufffd", text.replace("\x02", LINE_END_HYPHEN))

    def _turn(self, index: int) -> int | None:
        """The character's quarter turns, or None if it is set at a slant."""
        raw.FPDFText_GetMatrix(self._handle, index, self._matrix)
        turns = math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)
        return round(turns) % 4 if abs(turns - round(turns)) < 0.1 else None

    def _upright(self, left: float, bottom: float, right: float, top: float) -> Box:
        for _ in range(self._turns):
            left, bottom, right, top = bottom, -right, top, -left
        return left, -top, right, -bottom
