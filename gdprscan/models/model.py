"""A model as the scanner holds it: small enough to pickle, and loaded once in each process."""

import hashlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

from gdprscan.document import Kind, Span
from gdprscan.models.classifier import Classifier
from gdprscan.models.screen import SCREEN_WEIGHTS, Screen
from gdprscan.results import Scores

_loading = Lock()


@dataclass(frozen=True)
class Model:
    # Changes whenever the classifier's scores could.
    name: str
    thresholds: Mapping[str, float]
    # `load(*arguments)` makes the classifier.
    load: Callable[..., Classifier] = field(repr=False)
    arguments: tuple[Hashable, ...] = field(default=(), repr=False)
    # The folder of the screen that goes before it.
    screen: Path | None = None

    @cached_property
    def version(self) -> str:
        if self.screen is None:
            return self.name
        digest = hashlib.sha256((self.screen / SCREEN_WEIGHTS).read_bytes()).hexdigest()
        return f"{self.name}, screen {digest[:8]}"

    def classifier(self) -> Classifier:
        with _loading:
            return _once(self.name, self.load, self.arguments)

    def score(self, texts: Sequence[str], kind: Kind, threads: int = 1) -> list[Scores]:
        distinct = list(dict.fromkeys(texts))
        if self.screen:
            distinct = _once("screen", Screen, (self.screen,)).keep(distinct, kind)
        scores = dict(zip(distinct, self.classifier().score(distinct, kind, threads), strict=True))
        return [scores.get(text, {}) for text in texts]

    def weigh(self, text: str, kind: Kind, label: str) -> list[tuple[Span, float]]:
        return self.classifier().weigh(text, kind, label)


@lru_cache(maxsize=3)
def _once(name: str, load: Callable[..., Any], arguments: tuple[Hashable, ...]) -> Any:
    """`name` is in the key because a folder's model may be replaced while a program runs."""
    return load(*arguments)
