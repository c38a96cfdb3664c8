import io

import pypdfium2
import pytest
from pypdf import PdfReader

from gdprscan.reports.annotated_pdf import annotate

LINES = ("Welcome to the shop. By browsing these pages you", "consent to tracking. Thank you.")


def annotations(data):
    pages = PdfReader(io.BytesIO(data)).pages
    return [[each.get_object() for each in page.get("/Annots", [])] for page in pages]


def covered(data, page, annotation):
    """The text under each of a highlight's rectangles."""
    text = pypdfium2.PdfDocument(data)[page].get_textpage()
    points = [float(value) for value in annotation["/QuadPoints"]]
    quads = [
        (points[at : at + 8 : 2], points[at + 1 : at + 8 : 2]) for at in range(0, len(points), 8)
    ]
    return [text.get_text_bounded(min(x), min(y), max(x), max(y)).strip() for x, y in quads]


@pytest.mark.parametrize("turn", ["", "0 1 -1 0 842 0 cm "])
def test_the_highlight_covers_the_clause_and_explains_it(pdf, flagged, turn):
    data = pdf.build(turn + pdf.lines(72, 300, *LINES, leading=15))
    copy = annotate(data, flagged("notice.pdf", data, "By browsing"))
    [[highlight]] = annotations(copy)
    assert covered(copy, 0, highlight) == ["By browsing these pages you", "consent to tracking."]
    for words in ("implied-consent", "Art. 4(11)", "cannot amount", "Ask first", "Tick here"):
        assert words in highlight["/Contents"]


def test_a_clause_over_two_pages_leaves_out_the_page_numbers(pdf, flagged):
    data = pdf.build(
        pdf.text(72, 700, LINES[0]) + pdf.text(290, 810, "1"),
        pdf.text(290, 810, "2") + pdf.text(72, 90, LINES[1]),
    )
    copy = annotate(data, flagged("notice.pdf", data, "By browsing"))
    assert [covered(copy, page, each) for page, [each] in enumerate(annotations(copy))] == [
        ["By browsing these pages you"],
        ["consent to tracking."],
    ]


def test_findings_share_a_highlight_and_suppressed_ones_are_left_out(pdf, flagged):
    data = pdf.build(pdf.lines(72, 300, *LINES))
    second = "By browsing", {"rule": "bundled-consent", "severity": "note"}
    result = flagged(
        "notice.pdf", data, second, "By browsing", ("Welcome", {"state": "suppressed"})
    )
    [[highlight]] = annotations(annotate(data, result))
    assert highlight["/Contents"].startswith("Error: implied-consent")
    assert "Note: bundled-consent" in highlight["/Contents"]


def test_omissions_and_unread_pages_get_notes_and_old_comments_stay(pdf, flagged):
    page = pdf.lines(72, 300, *LINES * 5)
    old = "/Annots[<</Subtype/Text/Rect[9 9 29 29]/Contents(Ask legal)>>]"
    data = pdf.build(page, pdf.scan(page), extra=old)
    first, _ = annotations(
        annotate(data, flagged("notice.pdf", data, (None, {"rule": "missing-x"})))
    )
    assert [each["/Contents"].splitlines()[0] for each in first] == [
        "Ask legal",
        "Not checked: page 2",
        "Error: missing-x (Art. 4(11))",
    ]


def test_a_file_with_an_owner_password_can_be_annotated(pdf, flagged):
    data = pdf.encrypted(pdf.build(pdf.lines(72, 300, *LINES, leading=15)), user_password="")
    copy = annotate(data, flagged("notice.pdf", data, "Thank you"))
    assert covered(copy, 0, annotations(copy)[0][0]) == ["Thank you."]
