import pytest


def test_json_values_with_escapes_and_markup(places):
    text = (
        '{"Keys are not read": 1,\n'
        ' "a": ["Caf\\u00e9 \\"one\\". We **ask**.", "<p>Read the <1>terms</1>.</p>"]}'
    )
    assert places("en.json", text) == {
        'Café "one".': (2, 9),
        "We ask.": (2, 28),
        "Read the terms.": (2, 46),
    }


def test_strings_are_not_joined_and_titles_are_headings(outline):
    text = '{"pageTitle": "Cookies", "a": "Go back to the", "b": "shop"}'
    assert outline("en.json", text) == ["h2 Cookies", "p Go back to the", "p shop"]


def test_yaml_scalars_of_every_style(places, comments):
    text = (
        "en:  # top\n"
        "  a: Café rules. Read\n    them.\n"
        "  b: &x 'It''s # ours. Truly.'\n"
        "  c: >-  # folded\n    We ask\n    first. Always.\n"
        '  d: ["One\\tday. Two days.", *x]\n'
    )
    assert places("en.yml", text) == {
        "Café rules.": (2, 6),
        "Read them.": (2, 18),
        "It's # ours.": (4, 10),
        "Truly.": (4, 24),
        "We ask first.": (6, 5),
        "Always.": (7, 12),
        "One day.": (8, 8),
        "Two days.": (8, 18),
    }
    assert comments("en.yml", text) == [("top", 1, 6), ("folded", 5, 10)]


def test_a_comment_inside_a_string(comments):
    assert comments("en.json", '{\n"a": "\\"Hi\\" <!-- why -->"}') == [("why", 2, 14)]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("en.json", '{"a": "b",\n"c"}', "not valid JSON: line 2"),
        ("en.yaml", "a: b\nc: d: e", "not valid YAML: line 2"),
        ("en.json", "[" * 200_000, "nested too deeply"),
        ("en.yaml", "[" * 200 + "]" * 200, "nested too deeply"),
    ],
    ids=["json", "yaml", "deep json", "deep yaml"],
)
def test_broken_files(refusal, name, text, cause):
    assert cause in refusal(name, text)
