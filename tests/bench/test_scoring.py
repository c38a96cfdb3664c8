import pytest

from gdprscan.bench.scoring import Outcome, accuracy, curve, gate_precision
from gdprscan.bench.trials import Documents
from gdprscan.document import Source
from gdprscan.labelled.corpus import Mark

OUTCOMES = [
    Outcome("a", ["implied"], found={"changes"}, failing=["changes"], scores={"changes": 0.9}),
    Outcome("a", ["implied"], scores={"implied": 0.3}),
    Outcome("b", ["implied"]),
    Outcome("b", ["bundled"], found={"implied"}, failing=["implied"], scores={"implied": 0.6}),
    *(Outcome("c") for _ in range(50)),
]


def test_only_the_fault_class_counts():
    article = accuracy(OUTCOMES, "article_4_11")
    assert (article.positives, article.precision.value) == (3, 0.5)
    assert article.recall.value == pytest.approx(1 / 3)
    assert article.f1.value == pytest.approx(0.4)
    assert article.f1.low < 0.4 < article.f1.high
    assert accuracy(OUTCOMES, "implied").f1.value == 0


def test_a_figure_with_nothing_to_divide_by_is_absent():
    assert accuracy(OUTCOMES, "article_7").precision is None
    assert accuracy(OUTCOMES, "barrier").f1 is None


def test_a_failing_finding_is_right_only_under_its_own_article():
    assert gate_precision(OUTCOMES).value == 0.5


def test_the_curve_follows_the_threshold_down():
    assert curve(OUTCOMES, "article_4_11") == [(1 / 3, 1), (1 / 3, 0.5), (2 / 3, 2 / 3)]


def test_a_finding_on_an_unlabelled_sentence_is_a_false_alarm_and_non_eu_is_left_out(scanner):
    sentences = [
        f"By using this {thing}, you consent to our collection of your personal data."
        for thing in ("website", "app", "service")
    ]
    text = " ".join([*sentences, "We sell hats."])

    def mark(sentence, **more):
        return Mark(text.index(sentence), text.index(sentence) + len(sentence), ["implied"], **more)

    marks = [mark(sentences[0]), mark(sentences[1], non_eu=True), mark("We sell hats.")]
    outcomes = Documents("", [Source("privacy.md", text.encode())], [marks]).outcomes(scanner)
    figures = accuracy(outcomes, "article_4_11")
    assert (figures.positives, figures.precision.value, figures.recall.value) == (2, 0.5, 0.5)
