import os
import shutil
from dataclasses import replace

import lxml.html
import pytest

from gdprscan.document import Gap
from gdprscan.reports import html, write_report
from gdprscan.results import DocumentResult, Remark

NOTICE = """# Shop privacy notice

We sell kettles. By browsing this shop you consent to tracking. We ship on Mondays.

| Purpose | Data | Basis |
|---|---|---|
| Offers | | Your consent |

By ordering you agree to:

- marketing from our partners.

You may withdraw your consent in the settings.

Our terms include this notice.
"""


@pytest.fixture(scope="module")
def notice(build):
    bundled = build.finding(
        severity="warning", requirement="separate", highlights=((0, 11), (26, 35))
    )
    omission = build.finding(scope="document", requirement="informed", message="No name found.")
    suppressed = build.finding(severity="note", state="suppressed", reason="Counsel approved.")
    findings = {
        "By browsing": [build.finding()],
        "Your consent": [omission],
        "By ordering you agree to: marketing": [bundled],
        "Our terms": [suppressed],
    }
    labels = {"By browsing": ("implied",), "Your consent": ("relies",), "You may": ("withdraw",)}
    return build.read(NOTICE, findings, labels)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report. Any request, script error or breach of the policy fails the test."""
    path, requests, errors, pages = tmp_path / "report.html", [], [], []

    def show(report, **options):
        write_report(report, path)
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.as_uri())
        return page

    yield show
    for page in pages:
        page.close()
    assert set(requests) == {path.as_uri()}
    assert errors == []


def parsed(report):
    return lxml.html.fromstring(html.render(report))


def texts(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]


def visible(page):
    return page.locator(".finding:visible header .badge").all_inner_texts()


def test_the_whole_text_is_there_with_its_clauses_marked(build, notice):
    page = parsed(build.report(notice))
    assert texts(page, "//h1") == ["Shop privacy notice"]
    assert texts(page, "//mark/b") == ["By browsing", "marketing", "Our terms i"]
    assert texts(page, "//div[@class='row'][last()]/div")[-3:] == ["Offers", "", "Your consent"]
    for badge in page.xpath("//mark/a"):
        badge.drop_tree()
    paragraphs = page.xpath("//div[@class='passage']/div//p")
    blocks = notice.reading.document.blocks
    assert [each.text_content() for each in paragraphs] == [block.text for block in blocks]


def test_a_finding_explains_itself_and_the_report_records_its_origin(build, notice):
    page = parsed(build.report(notice))
    (card,) = texts(page, "//*[@id='d1-f2']")
    finding = build.finding()
    for part in (finding.message, finding.why, finding.advice, finding.wording, *finding.sources):
        assert part in card
    assert "Art. 4(11), 6(1)(a)" in card and "confidence 0.93" in card
    assert "Counsel approved." in texts(page, "//*[@id='d1-f4']")[0]
    (record,) = texts(page, "//*[@id='record']")
    assert notice.sha256 in record and "encoder-a1b2" in record and "c3d4" in record


def test_the_scorecard_and_the_statements_give_evidence(build, notice):
    page = parsed(build.report(notice))
    rows = texts(page, "//table[contains(@class, 'scorecard')]/tbody/tr")
    assert "Fault found 1 No name found." in rows[2]
    assert "Fault found 2 “By browsing this shop" in rows[3]
    assert "No fault found Right to withdraw “You may withdraw" in rows[5]
    assert texts(page, "//table[contains(@class, 'statements')]/tbody//th") == [
        "Infers consent",
        "Relies on consent",
        "Right to withdraw",
    ]


def test_before_and_after(build):
    reworded = build.finding(state="known", previous_text="You may agree.")
    result = build.read("You must agree.", {"You": [reworded]}, fixed=(build.finding(),))
    page = parsed(build.report(result, compared_with="old.pdf"))
    assert texts(page, "//del | //ins") == ["may", "must"]
    assert texts(page, "//td[@data-label='Before']") == ["You may agree.", build.finding().text]


def test_every_link_of_a_mixed_report_leads_somewhere(build, notice):
    report = build.report(
        replace(notice, set_name="shop"),
        replace(notice, path="no-text.md", reading=None, set_name="shop"),
        replace(notice, path="partly.md", gaps=(Gap("page 2", "it is a scan"),)),
        DocumentResult("agb.pdf", "it is in German"),
        compared_with="main",
    )
    page = parsed(report)
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert set(page.xpath("//a/@href")) <= {f"#{each}" for each in ids}
    assert len(page.xpath("//article")) == 12
    assert texts(page, "//table[@class='index']//a") == ["shop", "partly.md", "agb.pdf"]
    assert texts(page, "//div[contains(@class, 'alert')]//li") == [
        "partly.md, page 2: it is a scan",
        "agb.pdf: it is in German",
    ]


def test_filters(build, notice, show):
    page = show(build.report(notice))
    assert visible(page) == ["1", "2", "3", "4"]
    page.get_by_label("Errors").uncheck()
    page.get_by_label("Suppressed").uncheck()
    assert visible(page) == ["3"]
    assert page.locator("mark:not(.off)").count() == 1
    assert "1 of 4 shown" in page.inner_text("#filtered")
    page.click(".scorecard [href='#d1-f2']")
    assert visible(page) == ["1", "2", "3", "4"]
    page.select_option("select", "informed")
    assert visible(page) == ["1"]
    assert page.get_by_text("We sell kettles").is_visible()
    page.get_by_label("Only text with findings").check()
    assert not page.get_by_text("We sell kettles").is_visible()


def test_keys_walk_through_the_findings_of_many_documents(build, notice, show):
    clean = [build.read("We sell kettles.", path=f"{n}.md") for n in range(3)]
    page = show(build.report(notice, *clean, replace(notice, path="last.md")))
    assert visible(page) == []
    page.get_by_label("Errors").focus()
    page.keyboard.press("Space")
    assert page.locator(".index a:visible").all_inner_texts() == ["privacy.md", "last.md"]
    visited = []
    for key in "jjjkkk":
        page.keyboard.press(key)
        visited.append(page.evaluate("document.activeElement.id"))
    assert visited == ["d1-f3", "d1-f4", "d5-f3", "d1-f4", "d1-f3", "d5-f4"]
    assert 0 < page.locator("#d5-f4").bounding_box()["y"] < page.viewport_size["height"]
    assert page.inner_text("mark.current").startswith("Our terms")


def test_it_reads_without_scripts_on_a_phone_and_in_print(build, notice, show):
    phone = {"width": 360, "height": 700}
    report = build.report(notice, build.read("x" * 300, path="y" * 200 + ".md"))
    page = show(report, java_script_enabled=False, viewport=phone, color_scheme="dark")
    assert visible(page) == ["1", "2", "3", "4"]
    assert not page.locator(".toolbar").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    paper = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(paper) == "rgb(22, 24, 29)"
    assert "Recital 32" not in page.inner_text("main")
    page.emulate_media(media="print")
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    assert "Recital 32" in page.inner_text("main")


def test_hostile_text_stays_text(build, show):
    hostile = """"'></title></p><script>throw 1</script><img src=x onerror=f()>{{ 7 * 7 }}"""
    finding = build.finding(previous_text=hostile, reason=hostile, wording=hostile)
    result = build.read(hostile, {"": [finding]}, {"": (hostile,)}, path="a.txt")
    result = replace(result, path=hostile, fixed=result.findings, gaps=(Gap(hostile, hostile),))
    options = {"remarks": (Remark("baseline", hostile, hostile),), "compared_with": hostile}
    for results in ([result], [replace(result, set_name=hostile), DocumentResult("b", hostile)]):
        page = show(build.report(*results, **options))
        assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
        assert hostile in page.inner_text("mark")


def test_the_policy_would_stop_a_script_that_slipped_in(build, notice, browser):
    page = browser.new_page(offline=True)
    slipped = "<script>document.title = 'ran'</script></body>"
    page.set_content(html.render(build.report(notice)).replace("</body>", slipped))
    assert page.title() == "Consent review: Shop privacy notice"
    page.close()
