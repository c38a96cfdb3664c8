"""Precision, recall and F1 of the fault class, with bootstrap intervals."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from gdprscan.labelled.examples import with_articles
from gdprscan.labels import ARTICLE_LABELS

RESAMPLES = 2000


@dataclass
class Outcome:
    """What was said about one sentence, beside what is true of it."""

    # The document, or the sentence where it stands alone. The bootstrap draws whole groups.
    group: str
    truth: Collection[str] = ()
    unsure: bool = False
    found: set[str] = field(default_factory=set)
    # The label behind each of its findings that fails the default gate.
    failing: list[str] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Figure:
    value: float
    # The 95% interval.
    low: float
    high: float


@dataclass(frozen=True)
class Accuracy:
    positives: int
    # None where there was nothing to divide by.
    precision: Figure | None
    recall: Figure | None
    f1: Figure | None


def accuracy(outcomes: Sequence[Outcome], target: str) -> Accuracy:
    """How well `target`, a label or an article, was found."""
    truth = np.array([target in with_articles(outcome.truth) for outcome in outcomes])
    found = np.array([target in with_articles(outcome.found) for outcome in outcomes])
    hits, positives, alarms = _resample(outcomes, truth & found, truth, found)
    return Accuracy(
        int(truth.sum()),
        _ratio(hits, alarms),
        _ratio(hits, positives),
        _ratio(2 * hits, positives + alarms),
    )


def gate_precision(outcomes: Sequence[Outcome]) -> Figure | None:
    """The share of failing findings whose sentence has a fault under the finding's article."""
    right = [
        sum(bool(with_articles([label]) & with_articles(o.truth)) for label in o.failing)
        for o in outcomes
    ]
    failing = [len(outcome.failing) for outcome in outcomes]
    return _ratio(*_resample(outcomes, np.array(right), np.array(failing)))


def curve(outcomes: Sequence[Outcome], article: str) -> list[tuple[float, float]]:
    """Recall and precision as one threshold for all the article's labels falls."""
    labels = (article, *ARTICLE_LABELS[article])
    scores = np.array([_highest(outcome.scores, labels) for outcome in outcomes])
    truth = np.array([article in with_articles(outcome.truth) for outcome in outcomes])
    points = [
        (float(truth[scores >= t].sum() / truth.sum()), float(truth[scores >= t].mean()))
        for t in np.arange(99, 1, -1) / 100
        if truth.any() and (scores >= t).any()
    ]
    return list(dict.fromkeys(points))


def _highest(scores: Mapping[str, float], labels: Sequence[str]) -> float:
    return max(scores.get(label, 0) for label in labels)


def _resample(outcomes: Sequence[Outcome], *columns: NDArray) -> list[NDArray[np.float64]]:
    """Each column's total: first as measured, then in each bootstrap sample."""
    names, groups = np.unique([outcome.group for outcome in outcomes], return_inverse=True)
    draws = np.random.default_rng(0).multinomial(
        len(names), np.full(len(names), 1 / len(names)), RESAMPLES
    )
    weights = np.vstack([np.ones(len(names)), draws])
    return [weights @ np.bincount(groups, column, len(names)) for column in columns]


def _ratio(above: NDArray[np.float64], below: NDArray[np.float64]) -> Figure | None:
    if not below[0]:
        return None
    ratios = above[below > 0] / below[below > 0]
    low, high = np.percentile(ratios[1:], [2.5, 97.5])
    return Figure(float(ratios[0]), float(low), float(high))
