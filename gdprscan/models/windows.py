"""Turns a clause into a model's input. Training and inference share it, so they cannot drift."""

from dataclasses import dataclass

from tokenizers import Tokenizer

from gdprscan.document import KINDS, Kind, Span

# İ is the one letter whose lower case is longer, which would shift offsets.
_PLAIN = str.maketrans("‘’‚“”„«»–—İ", '\'\'\'"""""--i')


def plain(text: str) -> str:
    """Remove differences of capitals and typography, character for character."""
    return (text if text.isascii() else text.translate(_PLAIN)).lower()


@dataclass(frozen=True, slots=True)
class Window:
    ids: list[int]
    # The clause's own tokens start at `ids[first]`; `spans` places each of them in the clause.
    first: int
    spans: list[Span]


class Windower:
    """Frames a clause as `kind: clause`, in overlapping windows if it is too long for one."""

    def __init__(self, tokenizer: Tokenizer, size: int) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # A "[SEP]" or "</s>" in a document is text.
        tokenizer.encode_special_tokens = True
        self.tokenizer = tokenizer
        self._size = size
        self._frames = {kind: self._frame(kind) for kind in KINDS}

    def __call__(self, text: str, kind: Kind) -> list[Window]:
        opening, closing = self._frames[kind]
        encoding = self.tokenizer.encode(" " + plain(text), add_special_tokens=False)
        ids = encoding.ids
        spans = [(max(start - 1, 0), end - 1) for start, end in encoding.offsets]
        room = self._size - len(opening) - len(closing)
        last = max(len(ids) - room, 0)
        return [
            Window(
                opening + ids[start : start + room] + closing,
                len(opening),
                spans[start : start + room],
            )
            for start in (*range(0, last, room * 2 // 3), last)
        ]

    def _frame(self, kind: Kind) -> tuple[list[int], list[int]]:
        framed = self.tokenizer.encode(f"{kind}:")
        end = max(i for i, special in enumerate(framed.special_tokens_mask) if not special) + 1
        # A decoder has no closing token, and needs one that has seen the whole clause.
        closing = framed.ids[end:] or self.tokenizer.encode("\n=", add_special_tokens=False).ids
        return framed.ids[:end], closing
