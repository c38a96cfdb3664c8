def test_structure(outline):
    text = (
        "# Notice {#top}\n\n**Who we are**\n\nWe are *Fernway* ![logo](l.png)[Ltd](/ltd)\\.[^1]\n\n"
        "- one\n  - two\n\n| Name | Use |\n|---|---|\n| `sid` | Sign-in<br>Basket |\n\n"
        "[^1]: Of Leeds.\n"
    )
    assert outline("a.md", text) == [
        "h1 Notice",
        "h6 Who we are",
        "p We are Fernway Ltd.",
        "i1 one",
        "i2 two",
        "c1 Name",
        "c2 Use",
        "c1 sid",
        "c2 Sign-in",
        "c2 Basket",
        "p Of Leeds.",
    ]


def test_front_matter_gives_the_title_and_moves_no_line(read, places):
    text = '---\ntitle: "Cookie notice"\ntags: [a]\n---\nCafé — ünï. We use cookies.\n'
    assert read("a.md", text).title == "Cookie notice"
    assert places("a.md", text) == {"Café — ünï.": (5, 1), "We use cookies.": (5, 13)}


def test_prose_between_two_rules_is_no_front_matter(places):
    assert "We track you." in places("a.md", "---\nWe track you.\n\n---\n")


def test_prose_set_as_code_is_read_but_programs_are_not(outline):
    text = "    We track you.\n\n```\nWe profile you.\n```\n\n```js\ntrack(you)\n```\n"
    assert outline("a.md", text) == ["p We track you.", "p We profile you."]


def test_html_and_template_tags_inside(places):
    text = "> <div>\n> We track &amp; trace.\n> </div>\n\n{% if eu %}We ask {{ who }}.{% endif %}\n"
    assert places("a.md", text) == {"We track & trace.": (2, 3), "We ask {{ who }}.": (5, 12)}


def test_comments_anywhere(comments):
    text = (
        "<!-- top -->\n\n- item <!-- in list -->\n\n| a |\n|---|\n| b <!-- in cell --> |\n\n"
        "[//]: # (as a link)\n\n`<!-- code -->`\n"
    )
    assert comments("a.md", text) == [
        ("top", 1, 1),
        ("in list", 3, 8),
        ("in cell", 7, 5),
        ("as a link", 9, 1),
    ]


def test_mdx(places, comments):
    text = (
        "import { Note } from '../note'\nexport const meta = {\n  id: 1,\n}\n\n{/* why */}\n\n"
        '<Note style={{ a: 1 }}>\n\n    We **track** you, <Link to="/x">always</Link>.\n\n'
        "</Note>\n\n"
        '<Banner text="By staying here you accept cookies." />\n'
    )
    assert places("a.mdx", text) == {
        "We track you, always.": (10, 5),
        "By staying here you accept cookies.": (14, 15),
    }
    assert comments("a.mdx", text) == [("why", 6, 1)]


def test_a_sentence_broken_over_paragraphs_is_rejoined(outline):
    text = "By opening an account with us you\n\naccept the\n\nPrivacy Notice.\n\nThanks.\n"
    assert (
        outline("a.md", text)[0] == "p By opening an account with us you accept the Privacy Notice."
    )


def test_a_list_without_bullets_is_not_rejoined(outline):
    text = "We use it:\n\nto send the goods that you order\n\nto bill you for them\n"
    assert len(outline("a.md", text)) == 3
