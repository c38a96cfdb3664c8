"""What the configuration and the baseline share: being found, versioned and validated."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from gdprscan.errors import GdprscanError
from gdprscan.gate.places import folders_above, shown
from gdprscan.rules.schema import did_you_mean

VERSION = 1


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=lambda name: name.replace("_", "-"))

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, fields: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in fields if isinstance(fields, dict) else ():
            if key not in known:
                hint = did_you_mean(key, known) or f" (the keys here are {', '.join(known)})"
                raise ValueError(f"unknown key {key!r}{hint}")
        return fields


Contents = TypeVar("Contents", bound=Table)


def validate(model: type[Contents], fields: object, path: Path) -> Contents:
    version = fields.get("version") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise GdprscanError(
            f"{shown(path)} has version {version}, but this gdprscan reads only version "
            f"{VERSION}. Upgrade gdprscan."
        )
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        keys = (f"entry {key + 1}" if isinstance(key, int) else key for key in first["loc"])
        message = "it is required" if first["type"] == "missing" else first["msg"]
        if first["type"] == "tuple_type":
            message = f"it must be a list; a list of tables is written [[{first['loc'][0]}]]"
        if first["type"] == "literal_error":
            message += f", not {first['input']!r}"
        parts = [shown(path), *keys, message.removeprefix("Value error, ")]
        raise GdprscanError(": ".join(parts)) from error


def nearest(paths: Sequence[Path], look: Callable[[Path], Path | None], option: str) -> Path | None:
    """The file that `look` finds in or above `paths`, or else in or above the working directory."""
    for starts in (paths, [Path.cwd()]):
        folders = {next(folders_above(start)) for start in starts}
        files = {next(filter(None, map(look, folders_above(folder))), None) for folder in folders}
        found = sorted(filter(None, files))
        if len(found) > 1:
            raise GdprscanError(
                f"these paths fall under both {shown(found[0])} and {shown(found[1])}. "
                f"Check them in separate runs, or choose one with {option}."
            )
        if found:
            return found[0]
    return None
