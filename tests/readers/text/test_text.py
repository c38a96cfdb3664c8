import textwrap

import pytest

FIRST = (
    "We keep your orders for six years, as tax law demands, and we use them: (a) to send the "
    "goods, (b) to answer complaints, and (c) to stop fraud, as Fernway Group explains in section "
    "4.2 Records of the handbook."
)
SECOND = "You may write to our Data Protection Officer at any time, and she answers in a month."


@pytest.mark.parametrize("width", range(40, 101, 3))
def test_hard_wrapping_changes_nothing(outline, width):
    text = f"Records\n{textwrap.fill(FIRST, width)}\n\n{textwrap.fill(SECOND, width)}\n"
    assert outline("a.txt", text) == ["h1 Records", f"p {FIRST}", f"p {SECOND}"]


def test_one_paragraph_a_line(outline):
    text = f"PRIVACY NOTICE\n1. Records\n{FIRST}\nWho we share them with\n{SECOND}\n"
    assert outline("a.txt", text) == [
        "h1 PRIVACY NOTICE",
        "h2 1. Records",
        f"p {FIRST}",
        "h6 Who we share them with",
        f"p {SECOND}",
    ]


def test_underlines_and_bullets(outline):
    text = "Notice\n======\n\nData\n----\nWe hold:\n• your\n  name\n  - at home\n• Age\n"
    assert outline("a.txt", text) == [
        "h1 Notice",
        "h2 Data",
        "p We hold:",
        "i1 your name",
        "i2 at home",
        "i1 Age",
    ]


@pytest.mark.parametrize(
    "table",
    [
        "| Name | Use |\n|---|---|\n| sid | Keeps you signed in |\n| ga | Counts |",
        "+------+-----------+\n| Name | Use       |\n+======+===========+\n| sid  | Keeps you |\n"
        "|      | signed in |\n+------+-----------+\n| ga   | Counts    |\n+------+-----------+",
        "  Name   Use\n  ------ ---------\n  sid    Keeps you signed in\n  ga     Counts",
        "----------------\nName   Use\n------ ---------\nsid    Keeps you\n       signed in\n\n"
        "ga     Counts\n----------------",
        "====  =========\nName  Use\n====  =========\nsid   Keeps you\n      signed in\n"
        "ga    Counts\n====  =========",
    ],
)
def test_drawn_tables(outline, table):
    assert outline("a.txt", f"{table}\n\nThat is all.\n") == [
        "c1 Name",
        "c2 Use",
        "c1 sid",
        "c2 Keeps you signed in",
        "c1 ga",
        "c2 Counts",
        "p That is all.",
    ]
