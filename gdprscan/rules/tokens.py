"""The part of spaCy's token patterns that works without a trained pipeline."""

import re
from typing import Any

from gdprscan.document import Span
from gdprscan.nlp import english

Token = dict[str, Any]

_TEXT_KEYS = ("LOWER", "TEXT", "ORTH")
_FLAGS = (
    *("IS_ALPHA", "IS_DIGIT", "IS_PUNCT", "IS_CURRENCY", "IS_LOWER", "IS_TITLE", "IS_UPPER"),
    *("LIKE_NUM", "LIKE_URL", "LIKE_EMAIL"),
)
_OPERATORS = ("?", "*", "+", "!")


def check_token(token: Token) -> Token:
    """Return the token in a form that ignores capitals, or raise ValueError.

    spaCy would check it too, but takes a second to import and knows no line numbers.
    """
    checked: Token = {}
    for name, value in token.items():
        key = name.upper()
        if key in _TEXT_KEYS:
            checked["LOWER"] = _check_text(value)
        elif key in _FLAGS and isinstance(value, bool):
            checked[key] = value
        elif key in _FLAGS:
            raise ValueError(f"{name} must be true or false")
        elif key == "OP" and value in _OPERATORS:
            checked[key] = value
        elif key == "OP":
            raise ValueError(f"{name} must be one of {' '.join(_OPERATORS)}")
        else:
            known = ", ".join((*_TEXT_KEYS, *_FLAGS, "OP"))
            raise ValueError(f"{name} is not available; a token can test {known}")
    return checked


def _check_text(value: object) -> object:
    match value:
        case str():
            return _check_word(value)
        case {"REGEX": str(regex), **others} if not others:
            try:
                return {"REGEX": re.compile(f"(?i){regex}").pattern}
            except re.error as error:
                raise ValueError(f"the regular expression is broken: {error.msg}") from error
        case {"IN": [_, *_] as words, **others} if not others:
            return {"IN": [_check_word(word) for word in words]}
        case {"NOT_IN": [_, *_] as words, **others} if not others:
            return {"NOT_IN": [_check_word(word) for word in words]}
    raise ValueError("give a word, {IN: [words]}, {NOT_IN: [words]} or {REGEX: expression}")


def _check_word(word: object) -> str:
    if not isinstance(word, str) or len(word.split()) != 1:
        raise ValueError(f"{word!r} is not one word; put numbers, yes and no in quotes")
    return word.lower()


class TokenPattern:
    def __init__(self, tokens: tuple[Token, ...]) -> None:
        vocab = english().vocab
        from spacy.matcher import Matcher

        self._matcher = Matcher(vocab)
        self._matcher.add("pattern", [list(tokens)], greedy="LONGEST")
        self._required = [literals for token in tokens if (literals := _literals(token))]

    def spans(self, text: str) -> list[Span]:
        lowered = text.lower()
        if not all(any(map(lowered.__contains__, literals)) for literals in self._required):
            return []
        matches = self._matcher(english().tokenizer(text), as_spans=True)
        return [(match.start_char, match.end_char) for match in matches]


def _literals(token: Token) -> list[str]:
    """Strings of which a text must hold one for the token to match."""
    if token.get("OP", "+") != "+":
        return []
    if token.get("LIKE_EMAIL"):
        return ["@"]
    text = token.get("LOWER", {})
    return [text] if isinstance(text, str) else text.get("IN", [])
