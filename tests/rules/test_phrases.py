import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdprscan.rules.matching import WordIndex
from gdprscan.rules.phrases import GAP_WORDS, parse_phrase


@pytest.mark.parametrize(
    ("phrase", "text", "matched"),
    [
        ("opt in", "Please OPT-IN today", ["OPT-IN"]),
        ("don't sell", "We don’t sell it", ["don’t sell"]),
        ("ad", "bad advice", []),
        ("advertis*", "for Advertisers only", ["Advertisers"]),
        ("(sell|hand over) data", "we hand over data", ["hand over data"]),
        (
            "your (personal)? data",
            "your data, your personal data",
            ["your data", "your personal data"],
        ),
        ("share ... partners", "we share it with partners", ["share", "partners"]),
        ("share...partners", "we share it with partners", ["share", "partners"]),
        ("share ... partners", "partners share it", []),
        ("share ... partners", "share " + "it " * (GAP_WORDS + 1) + "partners", []),
        ("cookies !(policy)", "our Cookies Policy", []),
        ("cookies !(policy)", "our cookies.", ["cookies"]),
        ("terms & conditions", "Terms & Conditions", ["Terms & Conditions"]),
        ("données", "vos DONNÉES", ["DONNÉES"]),
    ],
)
def test_matching(phrase, text, matched):
    assert [text[start:end] for start, end in parse_phrase(phrase).spans(text)] == matched


@pytest.mark.parametrize(
    "phrase", ["", "(a", "a|b", "((a|b) c|d)", "(a|)", "... a", "a ...", "(a)? b", "*a", "a*b", "&"]
)
def test_malformed_phrases_are_refused(phrase):
    with pytest.raises(ValueError):
        parse_phrase(phrase)


@given(st.lists(st.sampled_from(["a", "AB", "b", "c", "abc", " ", " ", "-", "’"])).map("".join))
def test_the_word_index_never_hides_a_match(text):
    for source in ("a b", "ab* ... c", "(a b|c) (a)? ab*", "a !(b)"):
        phrase = parse_phrase(source)
        if phrase.occurs_in(text):
            assert WordIndex([text]).narrow(phrase, {0}) == {0}
