"""The tuning split, and the threshold that it gives each label."""

import hashlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gdprscan.labelled.examples import Example, with_articles

_CANDIDATES = np.arange(20, 81, 5) / 100


def held_back(example: Example, share: float) -> bool:
    """A hash decides, so that adding data never moves a service across the split."""
    group = example.service or example.text
    return int.from_bytes(hashlib.sha256(group.encode()).digest()[:4]) < share * 2**32


def split(examples: Sequence[Example], share: float) -> tuple[list[Example], list[Example]]:
    """The rows to train on, and those to tune on."""
    sides: tuple[list[Example], list[Example]] = ([], [])
    for example in examples:
        sides[held_back(example, share)].append(example)
    return sides


def truth_table(examples: Sequence[Example], labels: Sequence[str]) -> NDArray[np.bool_]:
    rows = (with_articles(example.labels) for example in examples)
    return np.array([[label in row for label in labels] for row in rows], bool)


def f1(predicted: NDArray[np.bool_], truth: NDArray[np.bool_]) -> float:
    return float(2 * (predicted & truth).sum() / max(predicted.sum() + truth.sum(), 1))


def choose_threshold(scores: NDArray[np.float32], truth: NDArray[np.bool_]) -> float:
    """The threshold with the best F1, which leaves 0.5 only for a gain larger than chance."""
    noise = 1 / np.sqrt(truth.sum() + 1)
    merits = [f1(scores >= t, truth) - 2 * noise * (t - 0.5) ** 2 for t in _CANDIDATES]
    return float(_CANDIDATES[np.argmax(merits)])
