"""Errors that a user can act on. The CLI prints their message and exits 2."""

from collections.abc import Iterator
from contextlib import contextmanager


class GdprscanError(Exception):
    """The message names the cause and, where there is one, the remedy."""


class UnreadableError(GdprscanError):
    """One document cannot be judged. The others in the run still are."""

    def __init__(self, message: str, language: str | None = None) -> None:
        super().__init__(message)
        self.language = language


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import of an optional package into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise GdprscanError(
            f"{purpose} needs {error.name}, which is not installed. "
            f'In a clone of gdprscan, run: pip install ".[{extra}]"'
        ) from error
