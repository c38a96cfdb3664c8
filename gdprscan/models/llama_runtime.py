"""The part of llama.cpp's C interface that we use.

llama-cpp-python's `Llama` class takes text where we have token ids, cuts long input silently and
reports a failure without its cause.
"""

import ctypes
import os
import weakref
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from gdprscan.errors import GdprscanError

_LOG_LEVEL_ERROR = 4
_PREFIX, _WHOLE = 0, 1
_errors: deque[bytes] = deque(maxlen=8)


@llama_cpp.llama_log_callback
def _keep_errors(level: int, text: bytes, _: Any) -> None:
    if level == _LOG_LEVEL_ERROR:
        _errors.append(text)


llama_cpp.llama_log_set(_keep_errors, ctypes.c_void_p())
llama_cpp.llama_backend_init()


def _failure(action: str) -> GdprscanError:
    # The first message has the cause; the later ones only pass the failure on.
    cause = _errors[0].decode(errors="replace").strip() if _errors else "it gave no reason"
    _errors.clear()
    return GdprscanError(f"llama.cpp cannot {action}: {cause}")


def quantise_to_q4_k_m(source: Path, target: Path) -> None:
    options = llama_cpp.llama_model_quantize_default_params()
    options.ftype = llama_cpp.LLAMA_FTYPE_MOSTLY_Q4_K_M
    options.allow_requantize = True
    if llama_cpp.llama_model_quantize(
        os.fsencode(source), os.fsencode(target), ctypes.pointer(options)
    ):
        raise _failure(f"write {target}")


class GgufModel:
    """A GGUF file's weights, which any number of contexts can share."""

    def __init__(self, path: Path) -> None:
        options = llama_cpp.llama_model_default_params()
        # An empty list of devices means the CPU. A GPU would not survive the workers' fork.
        self._devices = ctypes.c_void_p()
        options.devices = ctypes.addressof(self._devices)
        if not (pointer := llama_cpp.llama_model_load_from_file(os.fsencode(path), options)):
            raise _failure(f"load {path}")
        weakref.finalize(self, llama_cpp.llama_model_free, pointer)
        self.path = path
        self.pointer = pointer
        self.vocabulary: Any = llama_cpp.llama_model_get_vocab(pointer)


class Context:
    """Room for `size` tokens. One thread at a time may use it."""

    def __init__(self, model: GgufModel, size: int, **settings: int) -> None:
        options = llama_cpp.llama_context_default_params()
        options.n_ctx = options.n_batch = size
        options.n_threads = options.n_threads_batch = 1
        # In a unified cache, the two sequences share the prefix's cells.
        options.n_seq_max, options.kv_unified = 2, True
        for name, value in settings.items():
            setattr(options, name, value)
        if not (pointer := llama_cpp.llama_init_from_model(model.pointer, options)):
            raise _failure(f"run {model.path}")
        self._model = model
        self._pointer = pointer
        self._memory: Any = llama_cpp.llama_get_memory(pointer)
        self._batch: Any = llama_cpp.llama_batch_init(size, 0, 1)
        self._size = size
        self._cached: list[int] = []
        weakref.finalize(self, _free, pointer, self._batch, model)

    def use_threads(self, threads: int) -> None:
        llama_cpp.llama_set_n_threads(self._pointer, threads, threads)

    def read(self, prefix: list[int], rest: list[int]) -> None:
        """Run both in place of what came before. The prefix runs only if it has changed."""
        if (length := len(prefix) + len(rest)) > self._size:
            raise ValueError(f"{length} tokens do not fit a context of {self._size}")
        # Some architectures can drop a whole sequence but not a part, hence the two sequences.
        llama_cpp.llama_memory_seq_rm(self._memory, _WHOLE, -1, -1)
        if prefix != self._cached:
            self._cached = []
            llama_cpp.llama_memory_clear(self._memory, False)
            self._decode(prefix, _PREFIX, 0)
            self._cached = prefix
        llama_cpp.llama_memory_seq_cp(self._memory, _PREFIX, _WHOLE, -1, -1)
        self._decode(rest, _WHOLE, len(prefix))

    def _decode(self, ids: list[int], sequence: int, start: int) -> None:
        batch = self._batch
        batch.n_tokens = len(ids)
        for i, token in enumerate(ids):
            batch.token[i], batch.pos[i] = token, start + i
            batch.n_seq_id[i], batch.seq_id[i][0] = 1, sequence
            batch.logits[i] = i == len(ids) - 1
        if llama_cpp.llama_decode(self._pointer, batch):
            raise _failure(f"run {self._model.path}")

    def pooled_state(self) -> NDArray[np.float32]:
        state = llama_cpp.llama_get_embeddings_seq(self._pointer, _WHOLE)
        return np.array(state[: llama_cpp.llama_model_n_embd(self._model.pointer)], np.float32)

    def next_logits(self, tokens: Sequence[int]) -> list[float]:
        logits = llama_cpp.llama_get_logits_ith(self._pointer, -1)
        return [logits[token] for token in tokens]


def _free(context: Any, batch: Any, _model_that_must_outlive_it: GgufModel) -> None:
    llama_cpp.llama_batch_free(batch)
    llama_cpp.llama_free(context)
