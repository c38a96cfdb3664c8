"""Runs a merged Llama model through llama.cpp, with the trained head on its last token."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import llama_cpp
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from gdprscan.document import Kind, Span
from gdprscan.models.classifier import to_scores
from gdprscan.models.llama_runtime import Context, GgufModel
from gdprscan.models.manifest import HEAD, RUNNABLE, TOKENIZER, read_manifest
from gdprscan.models.windows import Window, Windower
from gdprscan.results import Scores


class LlamaClassifier:
    """Each window runs alone and on one thread, so nothing else can move its score.

    On one thread llama.cpp never starts OpenMP, whose threads would not survive a fork.
    """

    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder)
        self._labels = list(manifest.thresholds)
        self._size = manifest.window
        self._windower = Windower(Tokenizer.from_file(str(folder / TOKENIZER)), manifest.window)
        self._head = load_file(folder / HEAD)
        self._model = GgufModel(folder / RUNNABLE["llama"])
        # It grows to one context for each thread.
        self._idle = deque([self._new_context()])

    def score(self, texts: Sequence[str], kind: Kind, threads: int = 1) -> list[Scores]:
        def score_one(text: str) -> Scores:
            logits = [self._logits(window) for window in self._windower(text, kind)]
            return to_scores(self._labels, np.max(logits, 0))

        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(score_one, texts))

    def weigh(self, text: str, kind: Kind, label: str) -> list[tuple[Span, float]]:
        return []

    def _logits(self, window: Window) -> NDArray[np.float32]:
        try:
            context = self._idle.pop()
        except IndexError:
            context = self._new_context()
        context.read(window.ids[: window.first], window.ids[window.first :])
        state = context.pooled_state()
        self._idle.append(context)
        return (self._head["weight"] * state).sum(1) + self._head["bias"]

    def _new_context(self) -> Context:
        return Context(
            self._model,
            self._size,
            n_ubatch=self._size,
            embeddings=True,
            # With pooling, llama.cpp leaves out the layer that predicts tokens.
            pooling_type=llama_cpp.LLAMA_POOLING_TYPE_LAST,
            # It skips the empty part of the cache, which is most of it.
            flash_attn_type=llama_cpp.LLAMA_FLASH_ATTN_TYPE_ENABLED,
        )
