"""Runs a merged int8 encoder through ONNX Runtime."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from gdprscan.document import Kind, Span
from gdprscan.models.classifier import to_scores
from gdprscan.models.manifest import RUNNABLE, TOKENIZER, read_manifest
from gdprscan.models.windows import Windower
from gdprscan.results import Scores

Floats = NDArray[np.float32]


class Encoder:
    """Each window runs alone, unpadded and on one thread, so nothing else can move its score."""

    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder)
        self._labels = list(manifest.thresholds)
        self._windower = Windower(Tokenizer.from_file(str(folder / TOKENIZER)), manifest.window)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            folder / RUNNABLE["encoder"], options, ["CPUExecutionProvider"]
        )
        # `weigh` asks again about windows that `score` has just run.
        self._run = lru_cache(maxsize=256)(self._run_window)

    def score(self, texts: Sequence[str], kind: Kind, threads: int = 1) -> list[Scores]:
        def score_one(text: str) -> Scores:
            logits = [self._run(*window.ids)[0].mean(0) for window in self._windower(text, kind)]
            return to_scores(self._labels, np.max(logits, 0))

        if threads == 1:
            return [score_one(text) for text in texts]
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(score_one, texts))

    def weigh(self, text: str, kind: Kind, label: str) -> list[tuple[Span, float]]:
        """The attention that each token gets, in the window that speaks most for `label`."""
        column = self._labels.index(label)
        window = max(
            self._windower(text, kind), key=lambda w: self._run(*w.ids)[0][:, column].mean()
        )
        logits, attention = self._run(*window.ids)
        # A token counts if it carries the label's logit, and others that carry it attend to it.
        evidence = logits[:, column] - logits[:, column].min()
        received = (evidence * (evidence @ attention))[window.first :]
        return list(zip(window.spans, received.tolist(), strict=False))

    def _run_window(self, *ids: int) -> list[Floats]:
        return self._session.run(None, {"ids": np.array([ids], np.int64)})
