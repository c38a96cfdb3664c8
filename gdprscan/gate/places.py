"""Paths that mean the same whatever the working directory."""

import os
from collections.abc import Iterator
from pathlib import Path


def absolute(path: str | Path) -> Path:
    """Resolve the folders but not the file, since git and globs know a link by its own name."""
    path = Path(path)
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def relative(path: str | Path, folder: Path) -> str:
    return Path(os.path.relpath(absolute(path), folder)).as_posix()


def shown(path: Path) -> str:
    """The path as someone in the working directory would type it."""
    return os.path.relpath(path) if path.is_relative_to(Path.cwd().parent) else str(path)


def folders_above(path: str | Path) -> Iterator[Path]:
    """The folder at or around `path` and its parents, up to the top of its repository."""
    start = absolute(path)
    for folder in (start, *start.parents) if start.is_dir() else start.parents:
        yield folder
        if (folder / ".git").exists():
            return


def repository_root(path: str | Path) -> Path | None:
    *_, top = folders_above(path)
    return top if (top / ".git").exists() else None
