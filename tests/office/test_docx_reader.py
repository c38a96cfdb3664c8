import random

import pytest

from gdprscan.errors import UnreadableError
from gdprscan.readers.docx import package

NUMBERING = (
    '<w:abstractNum w:abstractNumId="7">'
    + "".join(
        f'<w:lvl w:ilvl="{level}"><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for level, (kind, text) in enumerate([("decimal", "%1."), ("bullet", "•"), ("bullet", " ")])
    )
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
)


def listed(level):
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>'


def style(name, content):
    return f'<w:style w:styleId="{name}">{content}</w:style>'


def styled(name):
    return f'<w:pStyle w:val="{name}"/>'


def shape(document):
    return [(block.role, block.level, block.text) for block in document.blocks]


def test_headings_come_from_styles_or_from_bold_text(docx):
    styles = style("berschrift2", '<w:name w:val="heading 2"/>')
    styles += style("Own", '<w:basedOn w:val="berschrift2"/>')
    styles += style("Loop", '<w:basedOn w:val="Loop"/><w:rPr><w:b/></w:rPr>')
    clause = "We keep your orders for as long as the tax law requires."
    body = docx.p("Orders", properties=styled("Own"))
    body += docx.p(docx.run("Cookies", "<w:b/>"), ":")
    body += docx.p("Rights", properties=styled("Loop"))
    body += docx.p(docx.run("Not bold.", '<w:b w:val="0"/>'), properties=styled("Loop"))
    body += docx.p(docx.run(clause, "<w:b/>"))
    body += docx.p(clause, properties=styled("Own") + listed(0))
    assert shape(docx.read(body, styles=styles, numbering=NUMBERING)) == [
        ("heading", 2, "Orders"),
        ("heading", 6, "Cookies:"),
        ("heading", 6, "Rights"),
        ("paragraph", 0, "Not bold."),
        ("paragraph", 0, clause),
        ("item", 1, clause),
    ]


def test_lists_nest_by_level_or_by_indent(docx):
    body = docx.p("One.", properties=listed(0)) + docx.p("Two.", properties=listed(1))
    body += docx.p("No marker.", properties=listed(2))
    body += docx.p("Three.", properties=styled("List"))
    body += docx.p("Four.", properties=listed(0) + '<w:ind w:left="1440"/>')
    styles = style("List", f"<w:pPr>{listed(0)}</w:pPr>")
    assert [each[:2] for each in shape(docx.read(body, styles=styles, numbering=NUMBERING))] == [
        ("item", 1), ("item", 2), ("paragraph", 0), ("item", 1), ("item", 2)
    ]  # fmt: skip


def test_tables_are_read_cell_by_cell_without_deleted_rows(docx):
    def row(*cells, properties=""):
        boxes = "".join(f"<w:tc>{docx.p(cell)}</w:tc>" for cell in cells)
        return f"<w:tr><w:trPr>{properties}</w:trPr>{boxes}</w:tr>"

    table = f"<w:tbl>{row('Offers', 'Consent')}{row('Gone', properties='<w:del/>')}</w:tbl>"
    body = f"<w:sdt><w:sdtContent>{table}</w:sdtContent></w:sdt>"
    assert shape(docx.read(body)) == [("cell", 1, "Offers"), ("cell", 2, "Consent")]


def test_tracked_changes_are_read_as_accepted(docx):
    body = docx.p(
        "We ",
        "<w:del><w:r><w:delText>never </w:delText><w:tab/></w:r></w:del>",
        f"<w:moveFrom>{docx.run('gladly ')}</w:moveFrom>",
        f"<w:ins>{docx.run('always ')}</w:ins>",
        "ask. Then ",
        properties="<w:rPr><w:del/></w:rPr>",
    )
    body += docx.p("We wait ", f"<w:moveTo>{docx.run('gladly.')}</w:moveTo>")
    assert docx.texts(body) == ["We always ask. Then We wait gladly."]


def test_runs_fields_and_breaks_give_the_text_that_a_reader_sees(docx):
    body = docx.p(
        "You can op",
        "<w:r><w:softHyphen/><w:t>t</w:t><w:noBreakHyphen/><w:t>out</w:t><w:tab/></w:r>",
        '<w:r><w:instrText>HYPERLINK "x"</w:instrText></w:r>',
        docx.run("(ask legal) ", "<w:vanish/>"),
        f"<w:hyperlink>{docx.run('here.')}</w:hyperlink>",
        "<w:r><w:br/><w:t>Thank you.</w:t></w:r>",
    )
    assert docx.texts(body) == ["You can opt-out here.", "Thank you."]


def test_notes_boxes_and_diagrams_are_read_once_after_the_list_that_they_interrupt(docx):
    footnotes = "".join(
        f'<w:footnote w:id="{number}">{docx.p(text)}</w:footnote>'
        for number, text in ((1, "A footnote."), (2, "Never referred to."))
    )
    body = docx.p("We hold:", '<w:r><w:footnoteReference w:id="1"/></w:r>')
    body += docx.p("Names.", docx.text_box(docx.p("A box.")), properties=listed(0))
    body += docx.p("That is all.", '<w:r><a:relIds r:dm="diagramData"/></w:r>') + docx.p("The end.")
    diagram = "<a:t><a:p><a:r><a:t>A diagram.</a:t></a:r></a:p></a:t>"
    assert docx.texts(body, footnotes=footnotes, diagramData=diagram) == [
        "We hold:", "Names.", "That is all.", "A footnote.", "A box.", "A diagram.", "The end."
    ]  # fmt: skip


def test_a_footer_is_read_if_it_says_something(docx):
    body = docx.p("Welcome.") + '<w:sectPr><w:footerReference r:id="footer"/></w:sectPr>'
    footer = docx.p("Page 1") + docx.p("By reading this you agree to our cookies.")
    assert docx.texts(body, footer=footer) == [
        "Welcome.",
        "By reading this you agree to our cookies.",
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda name, xml: (name.replace("/", "\\"), xml),
        lambda name, xml: (
            name.replace("document.", "Document2."),
            xml.replace("document.xml", "document2.xml"),
        ),
        lambda name, xml: (name, xml.encode("utf-16")),
        lambda name, xml: (
            name,
            xml.replace("schemas.openxmlformats.org/word", "purl.oclc.org/ooxml/word"),
        ),
    ],
    ids=["backslashes", "renamed", "utf-16", "strict"],
)
def test_other_exporters_files_are_read(docx, change):
    parts = docx.parts(
        docx.p("One.", properties=listed(0)) + docx.p("Two.", properties=listed(2)),
        numbering=NUMBERING,
    )
    data = docx.zip(dict(change(*part) for part in parts.items()))
    assert shape(docx.open(data)) == [("item", 1, "One."), ("paragraph", 0, "Two.")]


def test_an_embedded_file_is_a_gap(docx):
    [gap] = docx.read(docx.p("Welcome.") + '<w:altChunk r:id="x"/>').gaps
    assert gap.part == "embedded file 1"


def test_a_file_of_pictures_is_refused(docx):
    with pytest.raises(UnreadableError, match="OCR"):
        docx.read(docx.p(), image="")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "needs a password"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), r"old \.doc format"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_what_is_no_zip_is_named(docx, data, cause):
    with pytest.raises(UnreadableError, match=cause):
        docx.open(data)


@pytest.mark.parametrize(
    "xml",
    [
        "<document><p>",
        "<workbook/>",
        '<!DOCTYPE document [<!ENTITY a "b">]><document>&a;</document>',
    ],
)
def test_xml_that_word_would_not_open_is_refused(docx, xml):
    with pytest.raises(UnreadableError, match="damaged"):
        docx.open(docx.zip({"word/document.xml": xml}))


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_UNPACKED_MB", 0.01), ("MAX_XML_MB", 0.01), ("MAX_TAGS", 1000)]
)
def test_limits_are_enforced(docx, monkeypatch, limit, value):
    monkeypatch.setattr(package, limit, value)
    assert docx.texts(docx.p("Welcome."))
    with pytest.raises(UnreadableError, match="more than the limit"):
        docx.read(docx.p("Welcome.") * 200)


@pytest.mark.parametrize("seed", range(10))
def test_no_text_is_lost_and_positions_count_the_runs(docx, seed):
    chance = random.Random(seed)
    scraps = ["We ask.", " and ", "Con", "sent", "  ", "\xa0", "\u200b", "é"]
    paragraphs = [chance.choices(scraps, k=chance.randint(1, 6)) for _ in range(30)]
    source = "".join(map("".join, paragraphs))
    blocks = docx.read("".join(docx.p(*runs) for runs in paragraphs)).blocks
    assert [
        (block.trace(offset).source, character)
        for block in blocks
        for offset, character in enumerate(block.text)
        if character.isalpha()
    ] == [(offset, character) for offset, character in enumerate(source) if character.isalpha()]
