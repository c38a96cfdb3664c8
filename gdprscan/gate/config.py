"""gdprscan.toml, or [tool.gdprscan] in pyproject.toml. docs/configuration.md lists the keys."""

import posixpath
import tomllib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pathspec import GitIgnoreSpec
from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from gdprscan.document import Kind
from gdprscan.errors import GdprscanError
from gdprscan.files import read_text
from gdprscan.gate.places import absolute, relative, shown
from gdprscan.gate.stored import Table, nearest, validate
from gdprscan.results import FailOn

Item = TypeVar("Item")
# Gives a file's text, or None if there is no such file.
Reader = Callable[[Path], str | None]

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Pattern = Annotated[Text, AfterValidator(lambda text: posixpath.normpath(text.replace("\\", "/")))]
Several = Annotated[
    tuple[Item, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]
Switch = Annotated[
    Literal["error", "warning", "note", "on", "off"],
    BeforeValidator(lambda value: ("off", "on")[value] if isinstance(value, bool) else value),
]


class Suppress(Table):
    path: Pattern
    rule: Text
    reason: Text
    text: Text | None = None
    fingerprint: Text | None = None


class Unchecked(Table):
    path: Pattern
    reason: Text
    parts: Several[Text] = ()


class Settings(Table):
    version: Literal[1] = 1
    fail_on: FailOn = "warning"
    model: Text = "encoder"
    include: Several[Pattern] = ()
    exclude: Several[Pattern] = ()
    rule_folders: Several[Pattern] = ()
    rules: dict[str, Switch] = Field(default_factory=dict)
    kinds: dict[Pattern, Kind] = Field(default_factory=dict)
    sets: dict[Text, Several[Pattern]] = Field(default_factory=dict)
    suppress: tuple[Suppress, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()

    @model_validator(mode="after")
    def _one_set_each(self) -> Self:
        seen: dict[str, str] = {}
        for name, members in self.sets.items():
            for member in members:
                if is_wildcard(member):
                    raise ValueError(f"sets: {name}: name each file, rather than {member!r}")
                if seen.setdefault(member, name) != name:
                    raise ValueError(f"sets: {member} is in both {seen[member]} and {name}")
        return self


@dataclass(frozen=True)
class Config:
    """Settings, and the folder that their paths start from."""

    root: Path
    path: Path | None = None
    settings: Settings = field(default_factory=Settings)

    def matches(self, patterns: Iterable[str], path: str | Path) -> bool:
        """A plain pattern is one file or folder. One with `*` or `?` works as in .gitignore."""
        if not (patterns := list(patterns)):
            return False
        name = relative(path, self.root)
        return any(
            _glob(pattern).match_file(name)
            if is_wildcard(pattern)
            else absolute(path).is_relative_to(absolute(self.root / pattern))
            for pattern in patterns
        )

    def kind_of(self, path: Path) -> Kind | None:
        """The last pattern that matches wins."""
        kinds = reversed(self.settings.kinds.items())
        return next((kind for pattern, kind in kinds if self.matches([pattern], path)), None)

    def set_of(self, path: str | Path) -> str | None:
        return self._set_names.get(absolute(path))

    def members(self, name: str) -> list[Path]:
        return [path for path, its_set in self._set_names.items() if its_set == name]

    @property
    def model(self) -> str:
        name = self.settings.model
        return str(self.root / name) if "/" in name or (self.root / name).exists() else name

    @property
    def rule_folders(self) -> list[Path]:
        return [absolute(self.root / folder) for folder in self.settings.rule_folders]

    @cached_property
    def _set_names(self) -> dict[Path, str]:
        sets = self.settings.sets.items()
        return {absolute(self.root / path): name for name, members in sets for path in members}


def is_wildcard(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern


def read_if_present(path: Path) -> str | None:
    return read_text(path) if path.is_file() else None


def load_config(
    paths: Sequence[Path], named: Path | None = None, read: Reader = read_if_present
) -> Config:
    """The configuration that is `named`, or else the one nearest to `paths`."""

    @cache
    def look(folder: Path) -> Path | None:
        if read(folder / "gdprscan.toml") is not None:
            return folder / "gdprscan.toml"
        # Parsed only if it speaks of us, so that a stranger's broken file stops nothing.
        project = folder / "pyproject.toml"
        text = read(project) or ""
        return project if "gdprscan" in text and _table(project, text) is not None else None

    path = absolute(named) if named else nearest(paths, look, "--config")
    if path is None:
        return Config(Path.cwd())
    if (text := read(path)) is None:
        raise GdprscanError(f"{shown(path)}: there is no such configuration file")
    if (table := _table(path, text)) is None:
        raise GdprscanError(f"{shown(path)} has no [tool.gdprscan] table")
    return Config(path.parent, path, validate(Settings, table, path))


def _table(path: Path, text: str) -> object | None:
    try:
        fields = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise GdprscanError(f"{shown(path)} is not valid TOML: {error}") from error
    if path.name != "pyproject.toml" and list(fields) != ["tool"]:
        return fields
    tools = fields.get("tool")
    return tools.get("gdprscan") if isinstance(tools, dict) else None


@cache
def _glob(pattern: str) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines([pattern])
