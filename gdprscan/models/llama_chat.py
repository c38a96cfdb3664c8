"""Turns chat messages into the token ids that an instruct GGUF expects."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any

import llama_cpp
from jinja2 import TemplateError
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from gdprscan.errors import GdprscanError
from gdprscan.models.llama_runtime import GgufModel


class _Formatter(Jinja2ChatFormatter):
    @staticmethod
    def strftime_now(f: str) -> str:
        """Some templates print the date, which would let findings change overnight."""
        return date(2025, 1, 1).strftime(f)


class Chat:
    def __init__(self, model: GgufModel) -> None:
        self._path = model.path
        self._vocabulary = vocabulary = model.vocabulary
        if not (template := llama_cpp.llama_model_chat_template(model.pointer, None)):
            raise GdprscanError(
                f"{model.path} has no chat template, so it cannot be prompted. Use an instruct "
                "model. For a model that gdprscan built, pass its folder to --model."
            )

        self._bos = llama_cpp.llama_vocab_bos(vocabulary)
        try:
            self._format = _Formatter(
                template.decode(errors="replace"),
                eos_token=self._text(llama_cpp.llama_vocab_eos(vocabulary)),
                bos_token=self._text(self._bos),
            )
        except TemplateError as error:
            raise self._bad_template(error) from error

    def encode(self, messages: Any) -> list[int]:
        """The conversation up to the first token of the model's answer."""
        try:
            ids = self._tokenize(self._format(messages=messages, enable_thinking=False).prompt)
        except (TemplateError, TypeError, ValueError) as error:
            raise self._bad_template(error) from error
        # Some templates write the opening token and some leave it to the tokenizer.
        if llama_cpp.llama_vocab_get_add_bos(self._vocabulary) and ids[:1] != [self._bos]:
            return [self._bos, *ids]
        return ids

    def as_plain_text(self, text: str) -> str:
        """Break up the likes of `<|im_end|>`, with which a document could end the user's turn."""
        for token in sorted(set(self._tokenize(text))):
            if llama_cpp.llama_vocab_is_control(self._vocabulary, token):
                marker = self._text(token)
                text = text.replace(marker, f"{marker[0]} {marker[1:]}")
        return text

    def first_tokens(self, words: Sequence[str]) -> list[list[int]]:
        """The tokens that each word, and no other, can start with: with a space before or not."""
        # After a line break, SentencePiece adds no space of its own.
        skip = len(self._tokenize("\n"))
        starts = [
            {
                token
                for space in ("", " ")
                for token in self._tokenize(f"\n{space}{word}")[skip:][:1]
            }
            for word in words
        ]
        users = Counter(token for tokens in starts for token in tokens)
        own = [sorted(token for token in tokens if users[token] == 1) for tokens in starts]
        if not all(own):
            raise GdprscanError(f"the tokenizer of {self._path} cannot tell our answers apart")
        return own

    def _tokenize(self, text: str) -> list[int]:
        data = text.encode(errors="replace")
        # Each space can become a marker of three bytes, and each byte a token.
        ids = (llama_cpp.llama_token * (3 * len(data) + 3))()
        count = llama_cpp.llama_tokenize(
            self._vocabulary, data, len(data), ids, len(ids), False, True
        )
        return ids[:count]

    def _text(self, token: int) -> str:
        if token == llama_cpp.LLAMA_TOKEN_NULL:
            return ""
        return llama_cpp.llama_vocab_get_text(self._vocabulary, token).decode(errors="replace")

    def _bad_template(self, error: Exception) -> GdprscanError:
        return GdprscanError(f"the chat template of {self._path} fails: {error}")
