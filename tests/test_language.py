import codecs

import pytest

from gdprscan.document import Anchor, Block, Document, Source
from gdprscan.errors import UnreadableError
from gdprscan.language import keep_english
from gdprscan.readers import read_document

ENGLISH = "We keep your orders for six years, and you may ask us for a copy of them at any time."
GERMAN = "Wenn Sie auf dieser Seite bleiben, sind Sie mit der Weitergabe Ihrer Daten einverstanden."
RUSSIAN = "Оставаясь на этом сайте, вы соглашаетесь с тем, что мы передаём все ваши данные другим."


def check(text):
    return keep_english(read_document(Source("a.md", text.encode())))


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (GERMAN, "de"),
        (GERMAN.upper(), "de"),
        ("Wir verwenden Cookies.", "de"),
        ("En restant sur ce site, vous acceptez nos cookies.", "fr"),
        ("Al seguir navegando, usted acepta nuestras cookies y las de terceros.", "es"),
        ("Door verder te gaan ga je akkoord met onze cookies.", "nl"),
        (RUSSIAN, "ru"),
        ("继续浏览即表示您同意我们使用您的数据。", "zh"),
        ("Drwy barhau i bori rydych yn cytuno i ni ddefnyddio cwcis ar eich dyfais.", None),
        (f"Skip to the content\n\n{GERMAN}\n\n{GERMAN}", "de"),
    ],
)
def test_another_language_is_refused(text, language):
    with pytest.raises(UnreadableError, match="English") as raised:
        check(text)
    assert raised.value.language == language or language is None


@pytest.mark.parametrize(
    "text",
    [
        "Browsing implies consent.",
        "Marketing emails start automatically.",
        "Continued browsing constitutes acceptance.",
        "Analytics cookies remain enabled unless disabled.",
        "BY STAYING YOU ACCEPT TRACKING.",
        "Data retention",
    ],
)
def test_one_english_line_passes(text):
    assert check(text).gaps == ()


@pytest.mark.parametrize(
    "aside",
    [
        "| _ga, _gid, _gat | Google | 2 years |\n|-|-|-|\n| li_at, lidc | LinkedIn | 1 day |",
        "\n".join(
            f"- Fernway {n} SE & Co. KG, An der Alten Mühle {n}, 10243 Berlin, DE" for n in "1234"
        ),
        "- Deutsch\n- Français\n- Русский\n- 日本語\n- Ελληνικά\n- 한국어로 보기\n" * 5,
        "Ask the Commission Nationale de l'Informatique et des Libertés (CNIL).",
        "Pour lire ce texte en français : [Avis de confidentialité de Fernway](/fr).",
    ],
)
def test_names_tables_and_menus_are_no_gap(aside):
    assert check(f"{ENGLISH}\n\n{aside}\n\n{ENGLISH}").gaps == ()


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        (GERMAN, "German"),
        (RUSSIAN, "Russian"),
        (RUSSIAN.encode().decode("cp1252", "ignore"), "garbled"),
        (codecs.encode(ENGLISH, "rot13"), "garbled"),
        ("".join("\ufffd" if letter in "aeo" else letter for letter in ENGLISH), "garbled"),
        (ENGLISH.replace(" ", "").replace(",", ""), "garbled"),
        (" ".join(ENGLISH), "garbled"),
    ],
)
def test_a_section_that_cannot_be_judged_becomes_a_gap(section, cause):
    document = check(f"# Notice\n\n{ENGLISH}\n\n## Annex\n\n{section}\n\n## End\n\n{ENGLISH}")
    [gap] = document.gaps
    assert gap.part == "Annex" and cause in gap.cause
    assert [block.text for block in document.blocks] == ["Notice", ENGLISH, "Annex", "End", ENGLISH]


def test_a_long_paragraph_that_changes_language_is_kept_and_named():
    document = check(f"{ENGLISH} " * 8 + f"{GERMAN} " * 8)
    assert len(document.blocks) == 1
    assert [gap.part for gap in document.gaps] == ["line 1"]


def test_gaps_in_a_pdf_are_pages():
    blocks = tuple(
        Block(text, "paragraph", (Anchor(0, 0, page),))
        for page, text in enumerate([ENGLISH, GERMAN, GERMAN, ENGLISH], 1)
    )
    gaps = keep_english(Document("a.pdf", "pdf", "", blocks)).gaps
    assert [gap.part for gap in gaps] == ["page 2", "page 3"]
