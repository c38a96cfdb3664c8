import random
from pathlib import Path

import pypdfium2
import pytest

from gdprscan.clauses import split_clauses
from gdprscan.document import Source
from gdprscan.readers import read_document
from gdprscan.readers.pdf.glyphs import Glyphs

EXAMPLES = Path(__file__).parents[2] / "examples"
PROSE = (
    "We keep the details of every order that you place with us, and we pass them on to the",
    "Courier Partners who bring the parcel to your door, as well as to the bank that settles the",
    "payment for it.",
)


def shape(document):
    return [(block.role, block.level, block.text) for block in document.blocks]


def test_the_example_reads_as_its_markdown_does():
    pdf, markdown = (
        [
            (clause.text, clause.headings)
            for clause in split_clauses(read_document(Source(str(path))))
        ]
        for path in (EXAMPLES / "policy.pdf", EXAMPLES / "policy.md")
    )
    assert len(markdown) > 60
    assert pdf == markdown


@pytest.mark.parametrize("leading", [11, 13, 22])
def test_paragraphs_are_told_by_the_documents_own_spacing(pdf, leading):
    page = pdf.lines(72, 200, *PROSE, leading=leading)
    page += pdf.lines(72, 208 + 3 * leading, *PROSE, leading=leading)
    assert pdf.texts(page) == [" ".join(PROSE)] * 2


def test_a_short_line_ends_a_paragraph_without_any_space(pdf):
    page = pdf.lines(72, 200, *PROSE, "Delivery times", *PROSE)
    assert pdf.texts(page) == [" ".join(PROSE), "Delivery times", " ".join(PROSE)]


def test_a_sentence_runs_past_footnotes_footers_and_headers(pdf):
    def furniture(number):
        return pdf.text(72, 40, "Harbour Shop privacy notice") + pdf.text(290, 810, f"- {number} -")

    first = furniture(1) + pdf.text(72, 700, PROSE[0]) + pdf.text(72, 750, "See annex.", size=7)
    document = pdf.read(first, furniture(2) + pdf.lines(72, 80, *PROSE[1:]))
    assert [block.text for block in document.blocks] == [" ".join(PROSE), "See annex."]
    location = split_clauses(document)[0].location
    assert (location.page, location.end_page) == (1, 2)


def test_a_footer_that_says_something_is_read_once(pdf):
    footer = "By reading this you agree to our cookies."
    pages = [pdf.text(72, 300, line) + pdf.text(72, 810, footer) for line in PROSE]
    assert pdf.texts(*pages) == [" ".join(PROSE), footer]


def test_identical_pages_keep_their_body(pdf):
    page = pdf.lines(72, 50, *PROSE * 19)
    assert " ".join(pdf.texts(page, page, page)) == " ".join(PROSE * 57)


def test_a_watermark_does_not_cut_into_a_sentence(pdf):
    mark = pdf.text(150, 400, "DRAFT COPY", size=50, matrix="0.7 0.7 -0.7 0.7")
    page = pdf.text(72, 300, PROSE[0]) + mark + pdf.lines(72, 313, *PROSE[1:])
    assert pdf.texts(page) == [" ".join(PROSE)]


@pytest.mark.parametrize("turn", ["0 1 -1 0 842 0", "-1 0 0 -1 595 842", "0 -1 1 0 -300 700"])
def test_a_page_set_sideways_is_read(pdf, turn):
    assert pdf.texts(f"{turn} cm " + pdf.lines(72, 300, *PROSE)) == [" ".join(PROSE)]


def test_a_page_shown_sideways_is_read(pdf):
    for angle in (90, 180, 270):
        assert pdf.texts(pdf.lines(72, 300, *PROSE), extra=f"/Rotate {angle}") == [" ".join(PROSE)]


@pytest.mark.parametrize("row_by_row", [False, True])
def test_two_columns_are_read_one_after_the_other(pdf, row_by_row):
    left = [f"the first column runs on through its line no {word}" for word in "abcde"]
    right = [f"Then the second takes over with its line no {word}" for word in "f"]
    right += [f"and that column runs on through its line no {word}" for word in "ghij"]
    drawn = [
        (row if row_by_row else 0, pdf.text(x, 200 + 13 * row, line))
        for x, lines in ((72, left), (310, right))
        for row, line in enumerate(lines)
    ]
    page = "".join(command for _, command in sorted(drawn, key=lambda each: each[0]))
    assert shape(pdf.read(page)) == [("paragraph", 0, " ".join(left + right))]


@pytest.mark.parametrize("line_by_line", [False, True])
def test_table_cells_stay_apart(pdf, line_by_line):
    cells = [
        (72, 200, "Sending you our"), (72, 213, "monthly offers"),
        (200, 200, "Your consent, given"), (200, 213, "at the checkout"),
        (72, 232, "Delivery"), (200, 232, "Our contract"),
    ]  # fmt: skip
    if line_by_line:
        cells.sort(key=lambda cell: cell[1])
    assert shape(pdf.read("".join(pdf.text(*cell) for cell in cells))) == [
        ("cell", 1, "Sending you our monthly offers"),
        ("cell", 2, "Your consent, given at the checkout"),
        ("cell", 1, "Delivery"),
        ("cell", 2, "Our contract"),
    ]


def test_a_row_continues_under_the_repeated_head_of_its_table(pdf):
    def row(y, *cells):
        return pdf.text(72, y, cells[0]) + pdf.text(200, y, cells[1])

    first = row(660, "Purpose", "Basis") + row(680, "Sending you our", "Your consent, given")
    second = row(150, "Purpose", "Basis") + row(170, "monthly offers", "at the checkout")
    assert pdf.texts(first, second) == [
        "Purpose",
        "Basis",
        "Sending you our monthly offers",
        "Your consent, given at the checkout",
    ]


def test_a_stretched_line_is_not_a_table(pdf):
    page = "30 Tw " + pdf.text(72, 200, "You can read more about this at") + "0 Tw "
    page += pdf.text(72, 213, "https://harbour.example/choices.")
    assert pdf.texts(page) == ["You can read more about this at https://harbour.example/choices."]


def test_bullets_of_every_kind_make_items(pdf):
    page = pdf.text(72, 200, "We collect:")
    page += pdf.text(90, 213, "\uf0b7") + pdf.text(108, 213, "your name")
    page += pdf.text(126, 226, "o") + pdf.text(144, 226, "in full")
    page += f"96 {842 - 238} 3 3 re f " + pdf.text(108, 239, "your town")
    page += pdf.text(90, 252, "(a)") + pdf.text(108, 252, "your age")
    assert shape(pdf.read(page))[1:] == [
        ("item", 1, "your name"),
        ("item", 2, "in full"),
        ("item", 1, "your town"),
        ("item", 1, "your age"),
    ]


def test_a_list_that_begins_on_the_next_page_keeps_its_first_item_and_its_depth(pdf):
    lead_in = PROSE[0] + ":"
    pages = [pdf.text(72, 700, lead_in), pdf.text(90, 200, "1. couriers")]
    pages.append(pdf.text(90, 200, "2. banks") + pdf.text(72, 230, "That is all."))
    assert shape(pdf.read(*pages))[:3] == [
        ("paragraph", 0, lead_in),
        ("item", 1, "couriers"),
        ("item", 1, "banks"),
    ]


def test_a_number_that_begins_a_line_by_chance_stays_in_its_sentence(pdf):
    lines = (
        "When you open an account you let us do two things with your details: (a) store them;",
        "(b) pass them to the couriers that bring your parcels, as we are allowed to by Article",
        "6. Nothing else is done.",
    )
    assert pdf.texts(pdf.lines(72, 200, *lines)) == [" ".join(lines)]


def test_headings_are_ranked_by_size_then_weight(pdf):
    page = pdf.text(72, 150, "Notice", size=20) + pdf.text(72, 175, "1. Orders", size=14)
    page += pdf.text(72, 200, "Couriers", bold=True) + pdf.lines(72, 213, *PROSE)
    assert shape(pdf.read(page))[:3] == [
        ("heading", 1, "Notice"),
        ("heading", 2, "1. Orders"),
        ("heading", 6, "Couriers"),
    ]


@pytest.mark.parametrize(
    ("head", "tail", "word"),
    [
        ("con-", "sent", "consent"),
        ("opt-", "out", "opt-out"),
        ("pre-", "ticked", "pre-ticked"),
        ("pre-", "ferences", "preferences"),
        ("non-", "EU", "non-EU"),
        ("long-", "lived", "long-lived"),
        ("first-", "and third", "first- and third"),
        ("https://a.example/cook-", "ies", "https://a.example/cook-ies"),
    ],
)
def test_only_the_typesetters_hyphens_go(pdf, head, tail, word):
    page = pdf.lines(72, 200, f"Our long-lived records tell of the {head}", f"{tail} choice.")
    assert pdf.texts(page) == [f"Our long-lived records tell of the {word} choice."]


@pytest.mark.parametrize(
    ("drawn", "read"),
    [
        ("Your pro\ufb01le is kept.", "Your profile is kept."),
        ("Informa\u019fon in your setings.", "Information in your settings."),
        ("We send a\ufffdliates o\ufffders.", "We send affiliates offers."),
        ("By con\ufffdnuing you con\x03rm it.", "By continuing you confirm it."),
        ("It iden\ufffd\ufffdes authori\ufffdes.", "It identifies authorities."),
        ("P R I V A C Y", "PRIVACY"),
    ],
)
def test_letters_are_put_back_together(pdf, drawn, read):
    assert pdf.texts(pdf.text(72, 200, drawn)) == [read]


def test_a_footnote_mark_is_left_out(pdf):
    page = "BT /Plain 10 Tf 72 600 Td (We ask first.) Tj /Plain 6 Tf 4 Ts (12) Tj "
    page += "/Plain 10 Tf 0 Ts ( You may refuse.) Tj ET"
    assert pdf.texts(page) == ["We ask first. You may refuse."]


@pytest.mark.parametrize("seed", range(20))
def test_any_layout_keeps_every_word_and_its_position(pdf, seed):
    chance = random.Random(seed)
    words, pages = [], []
    for _ in range(3):
        page, y = pdf.text(72, 140, "Locked \U0001f512 \x03 up"), 150
        while (y := y + chance.choice([12, 12, 12, 18, 30])) < 690:
            for x in chance.choice([[72], [72], [90], [72, 320], [72, 240, 410]]):
                line = [
                    f"{chance.choice('wW')}{len(words) + n}x" for n in range(chance.randint(1, 4))
                ]
                words += line
                text = chance.choice(["", "", "• ", "(a) "]) + " ".join(line) + chance.choice(" .:")
                page += pdf.text(x, y, text, size=chance.choice([8, 10, 10]), bold=y % 7 == 0)
        pages.append(page)
    sources = [Glyphs(page).text for page in pypdfium2.PdfDocument(pdf.build(*pages))]
    blocks = pdf.read(*pages).blocks
    found = [word.strip(".:") for block in blocks for word in block.text.split()]
    assert sorted(word for word in found if word.endswith("x")) == sorted(words)
    for block in blocks:
        for offset, character in enumerate(block.text):
            _, source, page = block.trace(offset)
            assert not character.isalnum() or sources[page - 1][source] == character
