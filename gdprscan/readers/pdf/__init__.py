"""Reads a PDF, and rebuilds its paragraphs from where the words stand on each page."""

from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from gdprscan.document import Document, Gap
from gdprscan.errors import UnreadableError
from gdprscan.readers.pdf.columns import split_columns
from gdprscan.readers.pdf.furniture import Page, remove_furniture
from gdprscan.readers.pdf.glyphs import Glyphs
from gdprscan.readers.pdf.limits import check_length, check_streams
from gdprscan.readers.pdf.lines import find_lines
from gdprscan.readers.pdf.paragraphs import build_paragraphs
from gdprscan.readers.pdf.pictures import count_characters, hides_text, may_hide_text
from gdprscan.readers.pdf.stacks import Paragraph
from gdprscan.readers.pdf.wording import build_blocks

_OCR = "run it through OCR (such as ocrmypdf), or check the original file"
_REFUSALS = {
    raw.FPDF_ERR_PASSWORD: "it needs a password; save a copy without one and check that",
    raw.FPDF_ERR_SECURITY: "it is locked by rights management; check an unprotected copy",
}
_DAMAGED = "it is damaged or not a PDF; download or export it again"


def read(path: str, data: bytes, sha256: str) -> Document:
    damage = check_streams(data)
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        raise UnreadableError(_REFUSALS.get(error.err_code, _DAMAGED)) from error
    with closing(pdf):
        if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:
            raise UnreadableError("it is an XFA form, whose pages hold no text; print it to PDF")
        pages, gaps = _read_pages(pdf)
        title = _title(pdf)
    asides = remove_furniture(pages)
    paragraphs = build_paragraphs([column for page in pages for column in split_columns(page)])
    paragraphs += [Paragraph(lines) for lines in asides]
    return Document(
        path, "pdf", sha256, tuple(build_blocks(paragraphs)), title, gaps=(*gaps, *damage)
    )


def _title(pdf: pdfium.PdfDocument) -> str | None:
    try:
        return pdf.get_metadata_value("Title").strip() or None
    except UnicodeDecodeError:
        return None


def _read_pages(pdf: pdfium.PdfDocument) -> tuple[list[Page], list[Gap]]:
    pages: list[Page] = []
    suspects: list[tuple[int, int]] = []
    causes: dict[int, str] = {}
    characters = 0
    for number in range(1, len(pdf) + 1):
        check_length(len(pdf), characters)
        try:
            with closing(pdf[number - 1]) as source:
                glyphs = Glyphs(source)
                paths, pictures = glyphs.drawings()
                page = Page(glyphs.box, find_lines(glyphs, paths, number))
        except pdfium.PdfiumError:
            causes[number] = "the page is damaged; download or export the file again"
            continue
        pages.append(page)
        characters += count_characters(page)
        if may_hide_text(page, paths, pictures):
            suspects.append((number, count_characters(page)))
    if suspects and not characters:
        raise UnreadableError(f"it is a scan or a picture, with no text layer; {_OCR}")
    for number, found in suspects:
        with closing(pdf[number - 1]) as source:
            if hides_text(source, found, is_cover=number == 1 and len(pdf) > 1):
                causes[number] = f"its text is a scan or a picture, with no text layer; {_OCR}"
    return pages, [Gap(f"page {number}", causes[number]) for number in sorted(causes)]
