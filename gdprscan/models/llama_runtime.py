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
        settings = {"n_ctx": size, "n_batch": size, "n_threads": 1, "n_threads_batch": 1} | settings
        for name, value in settings.items():
            setattr(options, name, value)
        if not (pointer := llama_cpp.llama_init_from_model(model.pointer, options)):
            raise _failure(f"run {model.path}")
        self._model = model
        self._pointer = pointer
        self._memory: Any = llama_cpp.llama_get_memory(pointer)
        self._batch: Any = llama_cpp.llama_batch_init(size, 0, 1)
        self._size = size
        weakref.finalize(self, _free, pointer, self._batch, model)

    def use_threads(self, threads: int) -> None:
        llama_cpp.llama_set_n_threads(self._pointer, threads, threads)

    def read(self, ids: Sequence[int], sequence: int = 0, start: int = 0) -> None:
        """Run `ids` as the tokens of `sequence` from `start` on, in place of what it held."""
        if start + len(ids) > self._size:
            raise ValueError(f"{start + len(ids)} tokens do not fit a context of {self._size}")
        llama_cpp.llama_memory_seq_rm(self._memory, sequence, -1, -1)
        if start:
            # The tokens before `start` are those of sequence 0, shared and not copied.
            llama_cpp.llama_memory_seq_cp(self._memory, 0, sequence, -1, -1)
        batch = self._batch
        batch.n_tokens = len(ids)
        for i, token in enumerate(ids):
            batch.token[i], batch.pos[i] = token, start + i
            batch.n_seq_id[i], batch.seq_id[i][0] = 1, sequence
            batch.logits[i] = i == len(ids) - 1
        if llama_cpp.llama_decode(self._pointer, batch):
            raise _failure(f"run {self._model.path}")

    def pooled_state(self) -> NDArray[np.float32]:
        state = llama_cpp.llama_get_embeddings_seq(self._pointer, 0)
        return np.array(state[: llama_cpp.llama_model_n_embd(self._model.pointer)], np.float32)

    def next_logits(self, tokens: Sequence[int]) -> list[float]:
        logits = llama_cpp.llama_get_logits_ith(self._pointer, -1)
        return [logits[token] for token in tokens]


def _free(context: Any, batch: Any, _model_that_must_outlive_it: GgufModel) -> None:
    llama_cpp.llama_batch_free(batch)
    llama_cpp.llama_free(context)
