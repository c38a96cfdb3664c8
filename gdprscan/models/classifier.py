"""What the scanner needs from any model."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from gdprscan.document import Kind, Span
from gdprscan.results import Scores


class Classifier(Protocol):
    """A clause's scores depend on its text and its document's kind, and on nothing else."""

    def score(self, texts: Sequence[str], kind: Kind, threads: int = 1) -> list[Scores]:
        """Score each text for each of the model's labels."""

    def weigh(self, text: str, kind: Kind, label: str) -> list[tuple[Span, float]]:
        """How much each token of `text` speaks for `label`. Empty if the model cannot tell."""


def to_scores(labels: Sequence[str], logits: NDArray[np.floating]) -> Scores:
    sigmoid = 0.5 + 0.5 * np.tanh(logits.astype(float) / 2)
    return dict(zip(labels, sigmoid.round(4).tolist(), strict=True))
