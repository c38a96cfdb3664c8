import pytest

from gdprscan.clauses import split_clauses
from gdprscan.document import Source
from gdprscan.readers import read_document


def clauses(markdown):
    return split_clauses(read_document(Source("a.md", markdown.encode())))


def texts(markdown):
    return [clause.text for clause in clauses(markdown)]


@pytest.mark.parametrize(
    "marked",
    [
        "We rely on Art. 6(1)(a) GDPR. ¦You may object.",
        "See Regulation No. 679, para. 4, e.g. The Annex. ¦No. ¦We do not.",
        "Fernway Inc. (“we”) and Acme Ltd. Holdings are in the U.S. ¦By staying you agree.",
        "The U.S. Department of Commerce asks non-U.S. users, i. e. you.",
        "Ask Mr. Brown or J. Smith of Calif. Holdings.",
        "We keep names, addresses, etc. for a year. ¦eBay does too.",
        "We ask (see Section 3. It is short) first. ¦(We mean it.) ¦Read on.",
        "Click “Accept.” ¦Read “Who are we?” below. ¦Yahoo! Mail is theirs.",
        "We store it.¦By staying you agree.¦Partners use ASP.NET and example.Com too.",
        "YOU AGREE TO IT. ¦FERNWAY INC. IS NOT LIABLE.",
        "we store it. ¦by staying you agree.",
        "You agree that: (a) we store it; and (b) we share it.",
        "We do two things: 1. We store it; 2. We share it.",
        "2.5 million people use it.",
    ],
)
def test_sentences(marked):
    assert texts(marked.replace("¦", "")) == [part.strip() for part in marked.split("¦")]


@pytest.mark.parametrize("number", ["8.3", "8.3.", "(a)", "iv.", "B)", "12\\.", "**4.1.2**", "§ 7"])
def test_a_clause_does_not_begin_with_its_number(number):
    assert texts(f"{number} We store it. {number} You agree.") == ["We store it.", "You agree."]


def test_a_fragment_gets_the_last_sentence_of_its_lead_in():
    found = clauses("Hello. By staying you agree to:\n\n- tracking. We mean it.\n- Profiling\n")
    assert [clause.text for clause in found] == [
        "Hello.",
        "By staying you agree to:",
        "By staying you agree to: tracking.",
        "We mean it.",
        "By staying you agree to: Profiling",
    ]
    assert (found[4].lead_in_length, found[4].location.line, found[4].location.column) == (25, 4, 3)


@pytest.mark.parametrize(
    "item", ["We keep logs.", "Logs are kept.", "If asked, we erase it.", "Logs: We keep them."]
)
def test_a_full_sentence_stands_alone(item):
    assert texts(f"Note the following:\n\n- {item}")[1] == item


def test_a_sentence_can_continue_a_lead_in_that_ends_in_that():
    assert texts("You agree that:\n\n- We may sell it.")[1] == "You agree that: We may sell it."


def test_a_finished_sentence_leads_in_nothing():
    assert texts("We hold little.\n\n- names")[1] == "names"


def test_typed_lists_nest_and_end():
    typed = "We may:\n\n(a) share it with:\n\n(i) banks;\n\n(b) erase it.\n\nDone.\n\n(a) more"
    assert texts(typed)[1:] == [
        "We may: share it with:",
        "We may: share it with: banks;",
        "We may: erase it.",
        "Done.",
        "more",
    ]


def test_a_huge_lead_in_is_not_repeated_whole():
    item = texts(f"We {'really ' * 1000}use:\n\n- names")[1]
    assert item.endswith("really use: names") and len(item) < 600


def test_headings_are_clauses_and_give_the_outline():
    found = clauses("# A one\n\n## B one\n\nText.\n\n## C one\n\nMore.")
    assert [(clause.text, clause.headings) for clause in found] == [
        ("A one", ()),
        ("B one", ("A one",)),
        ("Text.", ("A one", "B one")),
        ("C one", ("A one",)),
        ("More.", ("A one", "C one")),
    ]
