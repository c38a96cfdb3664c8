"""Tells a page of scanned or outlined text from a blank page, a cover or an illustration."""

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from gdprscan.readers.pdf.furniture import Page
from gdprscan.readers.pdf.glyphs import Box

# A page with fewer characters may have no more than a stamp or a footer as real text.
_FEW_CHARACTERS = 200
# How many letters a picture must show to count: a line or so, or more than a cover's titles.
_UNREAD_LETTERS, _UNREAD_LETTERS_ON_COVER = 60, 300
_PIXELS_ACROSS = 1200
_MAX_PICTURE_PIXELS = 150_000_000
# Narrow strips keep the lines of a crooked scan apart.
_STRIP = 80


def count_characters(page: Page) -> int:
    return sum(len(line.text) for line in page.lines)


def may_hide_text(page: Page, paths: list[Box], pictures: list[Box]) -> bool:
    """Whether the page is worth rendering: it has little text, or a large picture without any."""
    if count_characters(page) < _FEW_CHARACTERS:
        return bool(paths or pictures)
    large = sorted(pictures, key=_area)[-20:]
    bare = sum(_area(box) for box in large if _characters_over(box, page) < _FEW_CHARACTERS)
    return bare > 0.15 * _area(page.box) or len(paths) > max(500, count_characters(page))


def hides_text(page: pdfium.PdfPage, characters: int, is_cover: bool) -> bool:
    """Whether the rendered page shows far more print than the `characters` read from it."""
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = picture.get_px_size()
        if width * height > _MAX_PICTURE_PIXELS:
            return True
    bitmap = page.render(_PIXELS_ACROSS / max(page.get_size()), grayscale=True, draw_annots=False)
    pixels = bitmap.to_numpy().reshape(bitmap.height, bitmap.width).astype(np.int16)
    letters = max(_count_letters(pixels), _count_letters(pixels.T))
    return letters - 1.3 * characters > (_UNREAD_LETTERS_ON_COVER if is_cover else _UNREAD_LETTERS)


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _characters_over(box: Box, page: Page) -> int:
    left, top, right, bottom = box
    inside = (line for line in page.lines if left <= line.left < right)
    return sum(len(line.text) for line in inside if top < line.baseline <= bottom)


def _count_letters(pixels: NDArray[np.int16]) -> float:
    """Estimate the letters in print: bands as high as a line of text, crossed by many strokes."""
    strokes = 0
    for left in range(0, pixels.shape[1], _STRIP):
        strip = pixels[:, left : left + _STRIP]
        ink = np.abs(strip - np.median(strip[::4])) > 50
        crossings = (ink[:, 1:] & ~ink[:, :-1]).sum(axis=1)
        edges = np.flatnonzero(np.diff(crossings > 2, prepend=False, append=False))
        for top, bottom in edges.reshape(-1, 2):
            if 4 <= bottom - top <= 26 and (busiest := crossings[top:bottom].max()) >= 6:
                strokes += int(busiest)
    # A row through the middle of a line crosses about three strokes for every two characters.
    return strokes / 1.5
