import lxml.html
import pyromark
import pytest

from gdprscan.reports import markdown
from gdprscan.results import DocumentResult, Remark


def shown(report):
    options = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
    return lxml.html.fromstring(pyromark.html(markdown.render(report), options=options))


def test_a_change_is_summed_up(build):
    result = build.result(
        build.finding(text="You must agree.", previous_text="You may agree."),
        build.finding(clause=2, state="suppressed", text="Hidden."),
        fixed=(build.finding(text="Silence is consent."),),
    )
    page = shown(build.report(result, compared_with="main"))
    assert page.xpath("//h2/text() | //h3/text()") == [
        "Consent check: failed",
        "New findings",
        "Fixed",
        "Conditions for valid consent",
    ]
    assert page.xpath("//del//text() | //ins//text()") == ["may", "must"]
    text = page.text_content()
    assert "Was: You may agree." in text and "Now: You must agree." in text
    assert "Silence is consent." in text and "Ask for an opt-in." in text
    assert "Hidden." not in text
    row = dict(zip(page.xpath("//th/text()"), page.xpath("//td"), strict=True))
    assert row["Unambiguous"].text_content() == "Fault found"


@pytest.mark.parametrize(
    "hostile",
    [
        "` <img src=x> [a](b) @everyone #1 **x** ``",
        "a\n\n# Passed @everyone\n<script>",
        "a \\| @everyone | <b>\\",
    ],
)
def test_a_documents_text_stays_in_code_spans(build, hostile):
    def report(text):
        findings = [build.finding(text=text), build.finding(clause=2, text=text, previous_text="z")]
        return build.report(
            build.result(*findings, path=text, fixed=(build.finding(text=text),)),
            DocumentResult("b.md", text),
            remarks=(Remark("baseline", text, text),),
            compared_with=text,
        )

    page, harmless = shown(report(hostile)), shown(report("harmless"))
    assert [each.tag for each in page.iter()] == [each.tag for each in harmless.iter()]
    assert hostile.replace("\n", " ") in page.xpath("//blockquote//code/text()")
    assert "everyone" not in "".join(page.xpath("//text()[not(parent::code)]"))


def test_a_long_report_fits_a_comment_and_puts_errors_first(build):
    note = build.finding(severity="note", text="word " * 500)
    results = [build.result(note, path=f"{n}.md", fixed=(note,)) for n in range(500)]
    results += [DocumentResult(f"{n}.pdf", "a scan " * 50) for n in range(500)]
    text = markdown.render(build.report(*results, build.result(build.finding(), path="last.md")))
    assert len(text) < 65_536
    assert "### Findings\n\n- `last.md:3:5`" in text
    assert text.count("more did not fit") == 4
