"""Two classifiers without a language model, to show what one adds."""

import re
from collections.abc import Sequence

import numpy as np

from gdprscan.document import Kind, Span
from gdprscan.errors import needs_extra
from gdprscan.labelled.examples import Example
from gdprscan.labels import LABELS
from gdprscan.models.classifier import to_scores
from gdprscan.models.windows import plain
from gdprscan.results import Scores
from gdprscan.training.tuning import choose_threshold, split, truth_table

_AGREES = r"\b(?:consent|agree|accept|authori[sz])"
_DATA = r"privacy|cookie|personal (?:data|information)|your (?:data|information)|collection"
_WITHDRAWS = r"(?:withdraw|revok)\w* .{0,40}(?:consent|permission)"
# A label holds where all of its patterns match.
_PATTERNS = {
    "implied": [
        r"\bby (?:using|accessing|visiting|browsing|providing|submitting)|use of .{0,60}constitut",
        _AGREES,
        _DATA,
    ],
    "default_on": [
        r"pre-?(?:ticked|checked|selected)|automatically (?:opted|subscribed|enrol)"
        r"|unless you (?:object|opt).*(?:consent|agree)"
    ],
    "blanket": [r"any (?:other )?(?:purpose|third part)|as we see fit", _AGREES, _DATA],
    "changes": [
        r"continu\w+ (?:to )?(?:use|access)",
        r"change|revis|updat|modif",
        r"policy|notice",
    ],
    "bundled": [
        r"incorporat|part of (?:these|this)|by (?:accepting|agreeing|registering|creating)",
        _DATA,
    ],
    "conditional": [
        r"(?:not|don't) (?:agree|accept|consent)",
        r"(?:not|stop|cease|discontinue) (?:us|access)",
        r"privacy|policy|cookie",
    ],
    "barrier": [
        r"irrevocabl\w+ consent|consent.{0,40}irrevocable"
        rf"|{_WITHDRAWS}.*(?:post|letter|fee|clos|delet\w+ your account)"
    ],
    "relies": [
        r"(?:with|without|on|for|obtain|given?) (?:us )?your (?:\w+ ){0,2}(?:consent|permission)"
    ],
    "withdraw": [_WITHDRAWS],
    "how": [_WITHDRAWS, r"setting|link|contact|e-?mail|@"],
}


class _Unexplained:
    def weigh(self, text: str, kind: Kind, label: str) -> list[tuple[Span, float]]:
        return []


class Patterns(_Unexplained):
    def score(self, texts: Sequence[str], kind: Kind, threads: int = 1) -> list[Scores]:
        return [
            {
                label: float(all(re.search(pattern, text) for pattern in patterns))
                for label, patterns in _PATTERNS.items()
            }
            for text in map(plain, texts)
        ]


class TfIdf(_Unexplained):
    """Words and word pairs, and a logistic regression for each label."""

    def __init__(self, examples: Sequence[Example]) -> None:
        with needs_extra("train", "TF-IDF"):
            from sklearn.feature_extraction.text import TfidfVectorizer
            from sklearn.linear_model import LogisticRegression

        examples, tuning = split(examples, 0.1)
        self._vectoriser = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
        features = self._vectoriser.fit_transform(f"{row.kind}_kind {row.text}" for row in examples)
        fitted = [
            LogisticRegression(C=100, solver="liblinear", random_state=0).fit(
                features, [label in row.labels for row in examples]
            )
            for label in LABELS
        ]
        self._weights = np.hstack([model.coef_.T for model in fitted])
        self._biases = np.hstack([model.intercept_ for model in fitted])
        self.parameters = self._weights.size + self._biases.size
        scores = np.array([list(self.score([row.text], row.kind)[0].values()) for row in tuning])
        truth = truth_table(tuning, LABELS)
        self.thresholds = {
            label: choose_threshold(scores[:, i], truth[:, i]) for i, label in enumerate(LABELS)
        }

    def score(self, texts: Sequence[str], kind: Kind, threads: int = 1) -> list[Scores]:
        if not texts:
            return []
        features = self._vectoriser.transform(f"{kind}_kind {text}" for text in texts)
        return [to_scores(LABELS, row) for row in features @ self._weights + self._biases]
