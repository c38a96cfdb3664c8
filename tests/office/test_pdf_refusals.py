import numpy as np
import pytest

from gdprscan.document import Source
from gdprscan.errors import UnreadableError
from gdprscan.language import keep_english
from gdprscan.readers import read_document
from gdprscan.readers.pdf import limits

LINE = "We keep the details of every order that you place with us for as long as the law requires."


@pytest.fixture
def prose(pdf):
    return pdf.lines(72, 150, *[LINE] * 12)


def read(data):
    return read_document(Source("notice.pdf", data))


def test_an_owner_password_is_no_obstacle(pdf):
    data = pdf.encrypted(pdf.build(pdf.text(72, 200, LINE)), user_password="")
    assert [block.text for block in read(data).blocks] == [LINE]


def test_a_user_password_is_named(pdf, prose):
    with pytest.raises(UnreadableError, match="needs a password"):
        read(pdf.encrypted(pdf.build(prose), user_password="secret"))


@pytest.mark.parametrize("data", [b"%PDF-1.7\n1 0 obj\n<<>>\nstream\nx", b"<html>Not found</html>"])
def test_a_damaged_file_is_named(data):
    with pytest.raises(UnreadableError, match="damaged or not a PDF"):
        read(data)


def test_a_damaged_page_is_a_gap(pdf, prose):
    data = pdf.build(prose, prose).replace(b"[6 0 R 8 0 R]", b"[6 0 R 0 0 R]")
    [gap] = read(data).gaps
    assert gap.part == "page 2"
    assert "damaged" in gap.cause


def test_a_corrupt_page_does_not_pass_as_blank(pdf, prose):
    data = bytearray(pdf.build(prose, prose))
    data[data.rindex(b">>\nstream\n") + 20] ^= 0xFF
    assert "a damaged part" in [gap.part for gap in read(bytes(data)).gaps]


def test_a_scan_is_refused(pdf, prose):
    with pytest.raises(UnreadableError, match=r"scan.*OCR"):
        pdf.read(pdf.scan(prose))


def test_a_stamp_does_not_make_a_scan_readable(pdf, prose):
    assert [gap.part for gap in pdf.read(pdf.scan(prose) + pdf.text(72, 30, "Copy")).gaps] == [
        "page 1"
    ]


@pytest.mark.parametrize("turn", ["", "1 0.03 -0.03 1 20 0 cm ", "0 1 -1 0 842 0 cm "])
def test_a_scanned_page_is_a_gap_and_the_rest_is_read(pdf, turn):
    prose = pdf.lines(72, 300, *[LINE] * 12)
    document = pdf.read(prose, pdf.scan(turn + pdf.lines(72, 300, LINE, LINE)), prose)
    assert [gap.part for gap in document.gaps] == ["page 2"]
    assert "OCR" in document.gaps[0].cause
    assert {block.anchors[0].page for block in document.blocks} == {1, 3}


def test_a_picture_of_text_below_real_text_is_a_gap(pdf, prose):
    picture = pdf.scan(pdf.lines(60, 100, *[LINE[:55]] * 20, size=17, leading=30), height=450)
    assert [gap.part for gap in pdf.read(prose, prose + picture).gaps] == ["page 2"]


def test_a_scan_with_a_text_layer_is_read(pdf, prose):
    assert pdf.read(pdf.scan(prose) + "3 Tr " + prose).gaps == ()


def test_covers_blank_pages_and_photographs_are_not_gaps(pdf, prose):
    noise = np.random.default_rng(0)
    titles = pdf.text(90, 300, "Privacy notice", size=40) + pdf.text(90, 340, "Harbour Shop, May")
    blank_scan = pdf.picture(noise.integers(235, 255, (400, 300)))
    photograph = pdf.picture(noise.integers(0, 255, (400, 300)))
    assert pdf.read(pdf.scan(titles), prose, "", blank_scan, photograph).gaps == ()


def test_a_garbled_page_is_a_gap(pdf, prose):
    garbled = pdf.lines(72, 150, *[" ".join(["\x03\ufffd\x03\ufffd"] * 12)] * 5)
    [gap] = keep_english(pdf.read(prose, garbled)).gaps
    assert gap.part == "page 2"
    assert "garbled" in gap.cause


def test_too_many_pages_are_refused(pdf):
    with pytest.raises(UnreadableError, match="5,001 pages"):
        pdf.read(*[""] * 5001)


def test_a_page_that_unpacks_too_far_is_refused(pdf):
    with pytest.raises(UnreadableError, match="limit of 15 MB"):
        pdf.read(" " * 15_000_001)
    with pytest.raises(UnreadableError, match="limit of 2 MB"):
        pdf.read(pdf.text(72, 200, LINE) * 10_000)


@pytest.mark.parametrize("limit", ["MAX_TOTAL_MB", "MAX_CHARACTERS"])
def test_limits_hold_for_all_pages_together(pdf, prose, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, {"MAX_TOTAL_MB": 0.01, "MAX_CHARACTERS": 3000}[limit])
    assert pdf.read(prose).blocks
    with pytest.raises(UnreadableError, match="more than the limit"):
        pdf.read(*[prose] * 5)
