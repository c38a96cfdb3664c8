"""Messages and progress. Both go to standard error, which keeps standard output for results."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def with_progress(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    """Show a progress bar over `items` when there are several and a person is watching."""
    if total < 2 or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import track

    yield from track(items, description, total, console=Console(stderr=True), transient=True)
