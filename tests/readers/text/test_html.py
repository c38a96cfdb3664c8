import pytest

PAGE = """<!DOCTYPE html><html><head><title>Privacy &ndash; Fernway</title>
<style>p { color: red }</style><script>let a = "<p>We sell data.</p>"</script></head>
<body class="has-menu"><nav><a href="/">Home</a> <span>Shop</span>
<div>By browsing on you accept all of our cookies.</div></nav>
<main><h1>Privacy<svg><title>Lock</title></svg></h1>
<details><summary>Sharing</summary><p hidden>We share&nbsp;it with <b>par</b>tners.<sup>1</sup>
<ul><li>Couriers<li>Banks<ul><li>Ours</ul></ul></details>
<table><tr><td>sid<td>One day<tr><td>ga</table></main>
<footer><ul><li><a href="/jobs">Jobs</a></li></ul>
<span>Fernway Ltd</span><span>Leeds</span></footer>
"""


def test_a_saved_page(read, outline):
    assert read("a.html", PAGE).title == "Privacy – Fernway"
    assert outline("a.html", PAGE) == [
        "p By browsing on you accept all of our cookies.",
        "h1 Privacy",
        "h6 Sharing",
        "p We share it with partners.",
        "i1 Couriers",
        "i1 Banks",
        "i2 Ours",
        "c1 sid",
        "c2 One day",
        "c1 ga",
        "p Fernway Ltd Leeds",
    ]


def test_columns_count_the_source_not_the_entities(places):
    text = "<p>Q&amp;A &#8212; R&D.\n  <i>We</i> ask. You answer.</p>"
    assert places("a.html", text) == {
        "Q&A — R&D.": (1, 4),
        "We ask.": (2, 6),
        "You answer.": (2, 18),
    }


def test_template_tags(outline, comments):
    text = (
        '{% extends "base.html" %}{# why #}<p {% if a > 1 %}class="x"{% endif %}>{{ firm }} asks'
        "{% if eu %} first{% endif %}.</p><p>{{ _('We use cookies.') }}</p><!-- and why -->"
        "<p><% if x %>We log it.<% end %></p>"
    )
    assert outline("a.html", text) == [
        "p {{ firm }} asks first.",
        "p We use cookies.",
        "p We log it.",
    ]
    assert [comment[0] for comment in comments("a.html", text)] == ["why", "and why"]


def test_conditional_sections_that_word_writes(outline):
    text = "<p><![if !supportLists]>·<span>&nbsp;</span><![endif]>Your name</p>"
    assert outline("a.html", text) == ["i1 Your name"]


@pytest.mark.parametrize(
    "body",
    [
        "<noscript>You need to enable JavaScript to run this app.</noscript><div></div>",
        '<div id="root"></div><footer>All the rights in this page are reserved to us.</footer>',
    ],
)
def test_a_page_that_scripts_fill_is_refused(refusal, body):
    assert "scripts" in refusal("a.html", f'<body>{body}<script src="app.js"></script></body>')


def test_a_short_banner_with_a_script_is_read(outline):
    text = "<div>Browsing means you accept cookies.</div><script>show()</script>"
    assert outline("a.html", text) == ["p Browsing means you accept cookies."]


@pytest.mark.parametrize("opener", ["<!-- old", "<style>", '<a href="x'])
def test_what_an_unclosed_construct_hides_is_a_gap(read, opener):
    document = read("a.html", f"<p>We ask first.</p>\n{opener} Then we sell all of your data.")
    assert [gap.part for gap in document.gaps] == ["line 2"]
