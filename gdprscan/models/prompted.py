"""Prompts any instruct GGUF, and scores the first token of each possible answer."""

import hashlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path
from threading import Lock

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from gdprscan.document import KINDS, Kind, Span
from gdprscan.errors import GdprscanError
from gdprscan.labels import LABELS
from gdprscan.models.classifier import to_scores
from gdprscan.models.llama_chat import Chat
from gdprscan.models.llama_runtime import Context, GgufModel
from gdprscan.models.model import Model
from gdprscan.models.prompts import ANSWERS, THRESHOLDS, Prompt, build_prompt, label_logits
from gdprscan.results import Scores
from gdprscan.rules import RuleSet

# The most tokens that follow the shared prefix. A longer clause is asked about in parts.
_ROOM = 384
# The characters that neighbouring parts share, on each side of the cut.
_OVERLAP = 100


def open_prompted(path: Path, rules: RuleSet, screen: Path | None, few_shot: bool = True) -> Model:
    prompt = build_prompt(rules, few_shot)
    name = prompt.model_name(path.stem, _identify(path))
    return Model(name, THRESHOLDS, PromptedClassifier, (path.resolve(), prompt), screen)


def _identify(path: Path) -> bytes:
    """A hash of samples from all over the file. Reading gigabytes would delay every run."""
    try:
        size = path.stat().st_size
        digest = hashlib.sha256(str(size).encode())
        with path.open("rb") as file:
            if file.read(4) != b"GGUF":
                raise GdprscanError(f"{path} is not a GGUF file; its download may have failed")
            for start in range(0, size, max(size // 256, 2**16)):
                file.seek(start)
                digest.update(file.read(2**16))
    except OSError as error:
        raise GdprscanError(f"{path}: {error.strerror}") from error
    return digest.digest()


class PromptedClassifier:
    def __init__(self, path: Path, prompt: Prompt) -> None:
        model = GgufModel(path)
        self._prompt = prompt
        self._chat = Chat(model)
        self._answers = self._chat.first_tokens([answer.word for answer in ANSWERS])
        empty = [self._chat.encode(prompt.messages("", kind)) for kind in KINDS]
        shared = takewhile(lambda ids: len(set(ids)) == 1, zip(*empty, strict=False))
        self._prefix = [ids[0] for ids in shared]
        if any(not 0 < len(ids) - len(self._prefix) < _ROOM // 2 for ids in empty):
            raise GdprscanError(f"the chat template of {path} does not end with the question")
        size = len(self._prefix) + _ROOM
        if size > (limit := llama_cpp.llama_model_n_ctx_train(model.pointer)):
            raise GdprscanError(f"{path} reads {limit:,} tokens, and the prompt needs {size:,}")
        self._context = Context(
            model,
            size,
            # For a few tokens after a long prefix, the plain attention is the faster one.
            flash_attn_type=llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED,
        )
        self._busy = Lock()

    def score(self, texts: Sequence[str], kind: Kind, threads: int = 1) -> list[Scores]:
        def score_one(text: str) -> Scores:
            tails = self._tails(self._chat.as_plain_text(text), kind)
            return to_scores(LABELS, np.max([self._ask(tail) for tail in tails], 0))

        # OpenMP's threads end with the thread that started them. Left alive, they would make a
        # forked process wait for ever.
        with self._busy, ThreadPoolExecutor(1) as passing_thread:
            self._context.use_threads(threads)
            return list(passing_thread.map(score_one, texts))

    def weigh(self, text: str, kind: Kind, label: str) -> list[tuple[Span, float]]:
        return []

    def _tails(self, text: str, kind: Kind) -> Iterator[list[int]]:
        """The tokens after the prefix, for the clause or for each of its overlapping parts."""
        tail = self._chat.encode(self._prompt.messages(text, kind))[len(self._prefix) :]
        if len(tail) <= _ROOM:
            yield tail
            return
        middle, overlap = len(text) // 2, min(len(text) // 8, _OVERLAP)
        yield from self._tails(text[: middle + overlap], kind)
        yield from self._tails(text[middle - overlap :], kind)

    def _ask(self, tail: list[int]) -> NDArray[np.floating]:
        self._context.read(self._prefix, tail)
        logits = [np.logaddexp.reduce(self._context.next_logits(ids)) for ids in self._answers]
        return label_logits(np.array(logits))
