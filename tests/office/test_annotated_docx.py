import io
import subprocess
import zipfile

import pytest
from docx import Document
from lxml import etree

from gdprscan.reports.annotated_docx import annotate

FAULT = "By browsing you consent to tracking."
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def part(data, name="document"):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read(f"word/{name}.xml"))


def shaded(root):
    runs = (run for run in root.iter(W + "r") if run.find(f"{W}rPr/{W}shd") is not None)
    return "".join(run.findtext(W + "t", "") for run in runs)


def commented(data):
    """Each comment's first line, with the text that it is attached to."""
    texts, inside = {}, set()
    for element in part(data).iter():
        if element.tag == W + "commentRangeStart":
            inside.add(int(element.get(W + "id")))
        elif element.tag == W + "commentRangeEnd":
            inside.remove(int(element.get(W + "id")))
        for number in inside:
            texts[number] = texts.get(number, "") + (element.text if element.tag == W + "t" else "")
    comments = Document(io.BytesIO(data)).comments
    references = [int(each.get(W + "id")) for each in part(data).iter(W + "commentReference")]
    assert sorted(references) == sorted(comment.comment_id for comment in comments)
    return [(comment.paragraphs[0].text, texts[comment.comment_id]) for comment in comments]


@pytest.fixture
def reviewed(docx):
    """A draft that already has a comment and tracked changes inside the faulty clause."""
    body = docx.p(
        '<w:commentRangeStart w:id="4"/>',
        "Welcome. By brow",
        '<w:commentRangeEnd w:id="4"/><w:r><w:commentReference w:id="4"/></w:r>',
        docx.run("sing you ", '<w:i/><w:lang w:val="en-GB"/>'),
        '<w:del w:id="5" w:author="Legal"><w:r><w:delText>never </w:delText></w:r></w:del>',
        f'<w:ins w:id="6" w:author="Legal">{docx.run("consent to tracking. Thank you.")}</w:ins>',
    )
    old = f'<w:comment w:id="4" w:author="Legal">{docx.p("Too casual?")}</w:comment>'
    return docx.build(body, comments=old)


def test_each_finding_is_shaded_and_explained(docx, flagged):
    data = docx.build(docx.p(f"Welcome. {FAULT} Thank you. Call us."))
    hostile = {"rule": "own-rule", "severity": "note", "message": "<w:p> & \x01"}
    hidden = "Call us", {"state": "suppressed"}
    copy = annotate(data, flagged("notice.docx", data, (FAULT, hostile), FAULT, hidden))
    assert shaded(part(copy)) == FAULT
    assert commented(copy) == [
        ("Error: implied-consent (Art. 4(11))", FAULT),
        ("Note: own-rule (Art. 4(11))", FAULT),
    ]
    first, second = Document(io.BytesIO(copy)).comments
    assert "Suggested wording: Tick here to agree." in first.text
    assert "<w:p> &" in second.text
    assert docx.open(copy).blocks == docx.open(data).blocks


def test_comments_tracked_changes_and_formatting_survive(reviewed, flagged):
    copy = annotate(reviewed, flagged("notice.docx", reviewed, FAULT))
    assert commented(copy) == [
        ("Too casual?", "Welcome. By brow"),
        ("Error: implied-consent (Art. 4(11))", FAULT),
    ]
    root = part(copy)
    assert "".join(root.find(f".//{W}ins").itertext()) == "consent to tracking. Thank you."
    assert "".join(root.find(f".//{W}del").itertext()) == "never "
    assert [each.tag for each in root.find(f".//{W}i").getparent()] == [
        W + "i",
        W + "shd",
        W + "lang",
    ]


def test_another_program_finds_the_comments(reviewed, flagged, program):
    copy = annotate(reviewed, flagged("notice.docx", reviewed, FAULT))
    command = [program("pandoc"), "-f", "docx", "-t", "native", "--track-changes=all"]
    tree = subprocess.check_output(command, input=copy).decode()
    assert tree.count("comment-start") == 2
    assert "implied-consent" in tree


def test_an_omission_is_a_comment_on_the_opening(docx, flagged):
    data = docx.build(docx.p("Our notice") + docx.p(FAULT))
    copy = annotate(data, flagged("notice.docx", data, (None, {"rule": "missing-x"})))
    assert commented(copy) == [("Error: missing-x (Art. 4(11))", "Our notice")]
    assert not shaded(part(copy))


@pytest.mark.parametrize("place", ["footnotes", "footer", "document"])
def test_a_fault_outside_the_body_is_shaded_there_and_explained_in_the_body(docx, flagged, place):
    def text(name):
        return docx.p(FAULT if name == place else "Nothing.")

    body = docx.p(
        "Welcome.", '<w:r><w:footnoteReference w:id="1"/></w:r>', docx.text_box(text("document"))
    )
    body += '<w:sectPr><w:footerReference r:id="footer"/></w:sectPr>'
    footnotes = f'<w:footnote w:id="1">{text("footnotes")}</w:footnote>'
    data = docx.build(body, footnotes=footnotes, footer=text("footer"))
    copy = annotate(data, flagged("notice.docx", data, FAULT))
    assert shaded(part(copy, place)) == FAULT
    assert len(commented(copy)) == 1
    assert part(copy).find(f"{W}body/{W}p/{W}r/{W}commentReference") is not None


def test_the_copy_has_ordinary_entry_names(docx, flagged):
    parts = docx.parts(docx.p(FAULT))
    del parts["word/_rels/document.xml.rels"]
    data = docx.zip({name.replace("/", "\\"): xml for name, xml in parts.items()})
    assert len(commented(annotate(data, flagged("notice.docx", data, FAULT)))) == 1
