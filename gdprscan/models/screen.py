"""The screen: a tiny convolutional network that spares the model clauses far from consent."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from threadpoolctl import ThreadpoolController
from tokenizers import Tokenizer

from gdprscan.document import KINDS, Kind
from gdprscan.models.manifest import TOKENIZER
from gdprscan.models.windows import plain

SCREEN_WEIGHTS = "screen.safetensors"
# Separates clauses. Its embedding is zero.
GAP = 0
# Bounds the memory that one pass takes.
_TOKENS_AT_ONCE = 2048


class Pieces:
    """Word pieces for the screen. Documents repeat their words, so each is split only once."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._of_word = lru_cache(maxsize=100_000)(
            lambda word: tokenizer.encode(word, add_special_tokens=False).ids
        )

    def __call__(self, text: str) -> list[int]:
        pieces = chain.from_iterable(map(self._of_word, plain(text).split()))
        # The last window holds only gaps, so padding a batch in training changes nothing.
        return [GAP, *pieces, GAP, GAP, GAP]


class Screen:
    def __init__(self, folder: Path) -> None:
        weights = load_file(folder / SCREEN_WEIGHTS)
        self._weights = {name: weight.astype(np.float32) for name, weight in weights.items()}
        self._pieces = Pieces(Tokenizer.from_file(str(folder / TOKENIZER)))
        self._pools = ThreadpoolController().select(user_api="blas")

    def keep(self, texts: Sequence[str], kind: Kind) -> list[str]:
        """The texts that the model should see."""
        threshold = self._weights["threshold"][0]
        # On products this small, BLAS threads only spin, and take the other workers' cores.
        with self._pools.limit(limits=1):
            logits = self.logits(texts, kind)
        return [text for text, logit in zip(texts, logits, strict=True) if logit >= threshold]

    def logits(self, texts: Sequence[str], kind: Kind) -> NDArray[np.float32]:
        weights = self._weights
        features = np.zeros((len(texts), len(weights["filters.bias"])), np.float32)
        for row, text in zip(features, texts, strict=True):
            ids = self._pieces(text)
            for start in range(0, len(ids) - 2, _TOKENS_AT_ONCE):
                vectors = weights["embedding.weight"][ids[start : start + _TOKENS_AT_ONCE + 2]]
                triples = np.hstack((vectors[:-2], vectors[1:-1], vectors[2:]))
                found = (triples @ weights["filters.weight"].T).max(0) + weights["filters.bias"]
                np.maximum(row, found, out=row)
        hidden = features @ weights["hidden.weight"].T + weights["kind.weight"][KINDS.index(kind)]
        return (np.maximum(hidden, 0) @ weights["output.weight"].T + weights["output.bias"]).max(1)
