"""A copy of a PDF with each faulty clause highlighted and explained in a comment."""

import io
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing

import pypdfium2 as pdfium
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Highlight, MarkupAnnotation, Text
from pypdf.constants import AnnotationFlag
from pypdf.errors import PyPdfError
from pypdf.generic import ArrayObject, FloatObject, NameObject, TextStringObject

from gdprscan.document import Span
from gdprscan.errors import GdprscanError
from gdprscan.readers.pdf.glyphs import Glyphs
from gdprscan.reports.annotated_comments import AUTHOR, COLOURS, Note, notes_on
from gdprscan.results import DocumentResult

_ICON = 20


def annotate(data: bytes, result: DocumentResult) -> bytes:
    notes = notes_on(result)
    try:
        writer = PdfWriter(clone_from=PdfReader(io.BytesIO(data)))
        _add_sticky_notes(writer, [note for note in notes if not note.places])
        _add_highlights(writer, data, notes)
        copy = io.BytesIO()
        writer.write(copy)
    except PyPdfError as error:
        raise GdprscanError(
            f"{result.path} is too damaged to annotate ({error}); ask for an .html report instead"
        ) from error
    return copy.getvalue()


def _add_sticky_notes(writer: PdfWriter, notes: list[Note]) -> None:
    """Down the left margin of the first page."""
    box = writer.pages[0].cropbox
    step = min(1.3 * _ICON, (box.height - 2 * _ICON) / max(len(notes), 1))
    for row, note in enumerate(notes):
        left, top = box.left + 6, box.top - _ICON - row * step
        sticky = Text(
            rect=(left, top - _ICON, left + _ICON, top), text="", flags=AnnotationFlag.PRINT
        )
        sticky[NameObject("/Name")] = NameObject("/Comment")
        writer.add_annotation(0, _filled(sticky, [note]))


def _add_highlights(writer: PdfWriter, data: bytes, notes: list[Note]) -> None:
    # A clause's findings share one highlight, since a second would hide the first one's comment.
    pages: dict[int, dict[tuple[Span, ...], list[Note]]] = defaultdict(lambda: defaultdict(list))
    for note in notes:
        for page in {page for page, _ in note.places if page}:
            pages[page][tuple(span for on, span in note.places if on == page)].append(note)
    with closing(pdfium.PdfDocument(data)) as pdf:
        for page, clauses in sorted(pages.items()):
            with closing(pdf[page - 1]) as source:
                glyphs = Glyphs(source)
                for spans, group in sorted(clauses.items(), key=lambda clause: clause[0]):
                    writer.add_annotation(page - 1, _filled(_highlight(glyphs, spans), group))


def _highlight(glyphs: Glyphs, spans: Iterable[Span]) -> Highlight:
    indices = [at for span in spans for at in range(*span) if not glyphs.text[at].isspace()]
    lines: list[list[float]] = []
    for left, top, right, bottom in glyphs.boxes(indices):
        line = lines[-1] if lines else None
        if line and line[1] < (top + bottom) / 2 < line[3] and line[0] <= left:
            line[1:] = min(line[1], top), max(line[2], right), max(line[3], bottom)
        else:
            lines.append([left, top, right, bottom])
    corners = [
        glyphs.on_page(x, y)
        for left, top, right, bottom in lines
        for y in (top, bottom)
        for x in (left, right)
    ]
    xs, ys = zip(*corners, strict=True)
    points = ArrayObject(FloatObject(value) for corner in corners for value in corner)
    return Highlight(rect=(min(xs), min(ys), max(xs), max(ys)), quad_points=points, printing=True)


def _filled(annotation: MarkupAnnotation, notes: list[Note]) -> MarkupAnnotation:
    text = "\n\n".join("\n".join((note.title, *note.paragraphs)) for note in notes)
    colour = bytes.fromhex(COLOURS[notes[0].severity])
    annotation[NameObject("/C")] = ArrayObject(FloatObject(value / 255) for value in colour)
    for key, value in {"/T": AUTHOR, "/Subj": notes[0].title, "/Contents": text}.items():
        annotation[NameObject(key)] = TextStringObject(value)
    return annotation
