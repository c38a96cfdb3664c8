import pytest
from tokenizers import Tokenizer

from gdprscan import Scanner
from gdprscan.labelled.corpus import written_examples
from gdprscan.models import SCREEN
from gdprscan.models.screen import Screen
from gdprscan.models.windows import Windower
from gdprscan.resources import ADAPTERS

FAULT = "By using this website, you consent to our use of tracking cookies."
TEXTS = [row.text for row in written_examples("train")[::150]]


@pytest.fixture(scope="module")
def windower():
    return Windower(Tokenizer.from_file(str(ADAPTERS / "encoder" / "tokenizer.json")), 24)


@pytest.mark.parametrize("words", [1, 20, 21, 33, 200])
def test_windows_hold_every_token(windower, words):
    windows = windower("data " * words, "terms")
    assert max(len(window.ids) for window in windows) <= 24
    spans = {span for window in windows for span in window.spans}
    assert spans == {(5 * i, 5 * i + 4) for i in range(words)}


def test_a_special_token_in_a_document_is_text(windower):
    [window] = windower("</s> <s>", "terms")
    assert window.ids.count(window.ids[-1]) == 1


def test_a_score_depends_on_neither_its_batch_nor_the_threads(scanner):
    together = scanner.model.score(TEXTS, "privacy", threads=2)
    fresh = scanner.model.load(*scanner.model.arguments)
    for text, scores in zip(TEXTS, together, strict=True):
        assert scores in ({}, fresh.score([text], "privacy")[0])
    assert sum(map(bool, together)) > 10


def test_capitals_and_quote_marks_change_nothing(scanner):
    texts = ['You "consent" to cookies by browsing.', "YOU “CONSENT” TO COOKIES BY BROWSING."]
    plain, loud = scanner.model.score(texts, "privacy")
    assert plain == loud
    assert plain["implied"] > 0.5


def test_the_screen_spares_the_model_dull_clauses_only(scanner):
    texts = [FAULT, "Our office is in Lisbon."]
    assert [bool(scores) for scores in scanner.model.score(texts, "privacy")] == [True, False]
    assert all(Scanner(screen=False).model.score(texts, "privacy"))


def test_the_screen_reads_to_the_end_of_a_very_long_clause():
    filler = "our office is in Lisbon and " * 1000
    assert Screen(SCREEN).keep([filler, filler + FAULT], "privacy") == [filler + FAULT]


def test_highlights_are_whole_words_and_include_the_telling_ones(scanner):
    finding = next(f for f in scanner.check_text(FAULT).findings if f.rule == "implied-consent")
    marked = " ".join(FAULT[start:end] for start, end in finding.highlights)
    assert "consent" in marked
    assert len(marked) < len(FAULT) * 0.8
    assert set(marked.replace(",", "").split()) <= set(FAULT.replace(",", "")[:-1].split())
