"""What the readers of PDF and Word files both infer from the way a page is laid out."""


class Nesting:
    """Turns the indents of successive list items into their depths."""

    def __init__(self, tolerance: float) -> None:
        self._tolerance = tolerance
        self._indents: list[float] = []

    def depth(self, indent: float) -> int:
        while self._indents and self._indents[-1] > indent - self._tolerance:
            self._indents.pop()
        self._indents.append(indent)
        return len(self._indents)

    def close(self) -> None:
        self._indents.clear()


def is_statement(text: str) -> bool:
    """Whether a header or footer says something, rather than naming the document or its owner."""
    words = text.split()
    prose = sum(word.islower() and word.isalpha() for word in words)
    return prose >= 4 or len(words) >= 10 or (text.isupper() and len(words) >= 6)
