"""A YAML file that can say on which line each of its values stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from gdprscan.errors import GdprscanError
from gdprscan.files import read_text
from gdprscan.rules.schema import Case, Condition, Example, Rule, did_you_mean

FORMAT_VERSION = 1
# Both also stop aliases that multiply or that contain themselves.
MAX_VALUES = 20_000
MAX_DEPTH = 40

Place = tuple[str | int, ...]

_FIELDS = [
    field.alias or name
    for model in (Rule, Condition, Case, Example)
    for name, field in model.model_fields.items()
]
_PLAIN_WORDS = {
    "missing": "it is missing",
    "model_type": "expected `key: value` lines, such as `phrase: some words` in a condition",
    "string_type": "expected text; put it in quotes if it holds a colon or is yes, no, on or off",
}


class YamlFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[Place, int] = {(): 1}
        self.fields = self._parse(read_text(path))
        version = self.fields.pop("version", FORMAT_VERSION)
        if str(version) != str(FORMAT_VERSION):
            raise self.error(
                ("version",),
                f"this gdprscan reads version {FORMAT_VERSION} of the rule format, not {version}. "
                "A newer version needs a newer gdprscan",
            )

    def error(self, place: Place, message: str) -> GdprscanError:
        # One item may stand for a list, so a place can hold indexes that the file does not.
        found: Place = ()
        for step in place:
            if (*found, step) in self._lines:
                found = (*found, step)
        return GdprscanError(f"{self.path}:{self._lines[found]}: {message}")

    @contextmanager
    def validating(self, *under: str) -> Iterator[None]:
        try:
            yield
        except ValidationError as invalid:
            # A misspelt key explains the missing one that comes with it.
            first = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
            place = (*under, *first["loc"])
            key = next((step for step in reversed(place) if isinstance(step, str)), None)
            problem = _PLAIN_WORDS.get(first["type"], first["msg"].removeprefix("Value error, "))
            if first["type"] == "extra_forbidden":
                hint = "" if key in _FIELDS else did_you_mean(str(key), _FIELDS)
                problem = f"there is no such key here{hint}"
            elif first["input"] is None:
                problem = "it is empty"
            raise self.error(place, f"{key}: {problem}" if key else problem) from invalid

    def _parse(self, text: str) -> dict[str, Any]:
        try:
            loader = yaml.CSafeLoader(text)
            root = loader.get_single_node()
            if not isinstance(root, yaml.MappingNode):
                raise self.error((), "expected `key: value` lines; a file holds one rule")
            self._note_lines(root, ())
            return {str(key): value for key, value in loader.construct_document(root).items()}
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            start = f" from line {error.context_mark.line + 1}" if error.context_mark else ""
            context = f" ({error.context}{start})" if error.context else ""
            # Quoted, so that a tab or a no-break space shows.
            shown = "".join(text.splitlines()[line - 1 : line])[:80]
            raise GdprscanError(
                f"{self.path}:{line}: not valid YAML: {error.problem}{context} in {shown!r}"
            ) from error
        except (yaml.YAMLError, ValueError) as error:
            raise GdprscanError(f"{self.path}: not valid YAML: {error}") from error

    def _note_lines(self, node: yaml.Node, place: Place) -> None:
        if len(self._lines) > MAX_VALUES or len(place) > MAX_DEPTH:
            raise self.error(place, f"more than {MAX_VALUES:,} values or {MAX_DEPTH} levels")
        children: list[tuple[str | int, yaml.Node, yaml.Node]] = []
        if isinstance(node, yaml.MappingNode):
            children = [(str(key.value), key, value) for key, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            children = [(index, item, item) for index, item in enumerate(node.value)]
        for step, start, child in children:
            repeated = (*place, step) in self._lines
            self._lines[*place, step] = start.start_mark.line + 1
            if repeated:
                raise self.error((*place, step), f"{step}: it is given twice")
            self._note_lines(child, (*place, step))
