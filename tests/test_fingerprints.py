import pytest

from gdprscan.fingerprints import fingerprint, normalise


@pytest.mark.parametrize(
    "text",
    [
        "YOU  AGREE to our “profiling”!",
        "3.1 You agree to our profiling.",
        "12. (a) You agree to our proﬁling",
        "iv) You agree to our 'profiling'",
        "Section 4: You agree to our profiling",
        "7 You agree to our profiling",
    ],
)
def test_formatting_and_numbering_do_not_count(text):
    assert normalise(text) == "you agree to our profiling"


def test_a_number_that_belongs_to_the_sentence_counts():
    assert normalise("13 year olds may consent") != normalise("16 year olds may consent")


def test_the_rule_and_the_words_count():
    assert fingerprint("a", "You agree.") == fingerprint("a", "you agree")
    assert fingerprint("a", "You agree.") != fingerprint("b", "You agree.")
    assert fingerprint("a", "You agree.") != fingerprint("a", "You disagree.")
