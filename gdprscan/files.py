"""Reading and writing the files that users own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gdprscan.errors import GdprscanError, UnreadableError


def decode(data: bytes) -> str:
    """Turn bytes into text, without a byte-order mark and with line ends untouched."""
    from charset_normalizer import from_bytes

    matches = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"],
        threshold=float("inf"),
        preemptive_behaviour=False,
    )
    # Valid UTF-8 is UTF-8, even if soft hyphens or zero-width spaces make it look a poor guess.
    match = min(matches, key=lambda m: m.encoding != "utf_8" or "\0" in str(m), default=None)
    if match is None:
        raise UnreadableError("it is not UTF-8, UTF-16 or Windows-1252 text; save it as UTF-8")
    return str(match)


def read_text(path: Path) -> str:
    """Read a rule, configuration, recipe or data file."""
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise GdprscanError(f"{path}: {error.strerror}") from error
    except UnreadableError as error:
        raise GdprscanError(f"{path}: {error}") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` only once it is whole."""
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise GdprscanError(f"cannot write {path}: {error.strerror}") from error
