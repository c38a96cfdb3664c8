"""Files as they were at a commit."""

import os
import subprocess
from functools import cached_property
from pathlib import Path

from gdprscan.errors import GdprscanError, UnreadableError
from gdprscan.gate.places import relative, repository_root

_FETCH_MORE = (
    "This clone is shallow. Fetch the history with `git fetch --unshallow`, or in CI with "
    "`fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)."
)


class Commit:
    def __init__(self, root: Path, name: str) -> None:
        self.root = root
        self.name = name

    def has(self, path: Path) -> bool:
        return relative(path, self.root) in self._files

    def read(self, path: Path) -> bytes:
        """The bytes that a checkout would write, so that line ends and Git LFS are resolved."""
        done = _git(self.root, "cat-file", "--filters", f"{self.name}:{relative(path, self.root)}")
        if done.returncode:
            raise UnreadableError(_complaint(done))
        return done.stdout

    def files_under(self, folder: Path) -> list[Path]:
        prefix = f"{relative(folder, self.root)}/".removeprefix("./")
        return [self.root / name for name in self._files if name.startswith(prefix)]

    @cached_property
    def departures(self) -> dict[Path, Path | None]:
        """Each file that has gone since, and its new path if git sees a rename."""
        options = ("--name-status", "-z", "--find-renames", "--diff-filter=DR")
        fields = iter(self._listing("diff", *options, self.name, "--"))
        return {
            self.root / old: self.root / next(fields) if status.startswith("R") else None
            for status, old in zip(fields, fields, strict=True)
        }

    @cached_property
    def _files(self) -> frozenset[str]:
        return frozenset(self._listing("ls-tree", "-r", "-z", "--name-only", self.name))

    def _listing(self, *arguments: str) -> list[str]:
        done = _git(self.root, *arguments)
        if done.returncode:
            raise GdprscanError(_complaint(done))
        return os.fsdecode(done.stdout).split("\0")[:-1]


def find_repository(paths: list[Path]) -> Path:
    roots = {repository_root(path): path for path in paths}
    if None in roots:
        raise GdprscanError(
            f"{roots[None]} is not in a git repository, so it has no earlier version. "
            "To compare two files, use `gdprscan diff OLD NEW`."
        )
    root, *others = filter(None, roots)
    if others:
        raise GdprscanError(f"{root} and {others[0]} are separate repositories; check each alone")
    return root


def find_commit(root: Path, ref: str) -> Commit:
    """`A...B` means the commit at which the two parted, as in `git diff`. B defaults to HEAD."""
    base, dots, tip = ref.partition("...")
    if not dots:
        return Commit(root, _resolve(root, ref))
    done = _git(root, "merge-base", _resolve(root, base), _resolve(root, tip or "HEAD"))
    if done.returncode:
        advice = _FETCH_MORE if _is_shallow(root) else "Name the commit to compare with."
        raise GdprscanError(f"{base} and {tip or 'HEAD'} have no commit in common. {advice}")
    return Commit(root, done.stdout.decode().strip())


def has_commits(root: Path) -> bool:
    return _git(root, "rev-parse", "--verify", "--quiet", "HEAD").returncode != 1


def _resolve(root: Path, ref: str) -> str:
    done = _git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
    if done.returncode == 0:
        return done.stdout.decode().strip()
    if done.returncode != 1:
        raise GdprscanError(f"cannot look up {ref!r}: {_complaint(done)}")
    advice = _FETCH_MORE if _is_shallow(root) else "Check its spelling, or run `git fetch` first."
    raise GdprscanError(f"git knows no commit named {ref!r} here. {advice}")


def _is_shallow(root: Path) -> bool:
    return _git(root, "rev-parse", "--is-shallow-repository").stdout.strip() == b"true"


def _git(root: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    command = ["git", "--no-optional-locks", *arguments]
    try:
        return subprocess.run(command, cwd=root, capture_output=True, stdin=subprocess.DEVNULL)
    except FileNotFoundError as error:
        raise GdprscanError("comparing with a commit needs git, which is not installed") from error


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    return f"git says: {done.stderr.decode(errors='replace').strip()}"
