"""Finding the rule files, and applying the user's settings to them."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from gdprscan.errors import GdprscanError
from gdprscan.resources import RULES
from gdprscan.results import RANK, Severity
from gdprscan.rules.schema import Condition, Rule, did_you_mean
from gdprscan.rules.yaml_file import YamlFile

Setting = Severity | Literal["on", "off"]

# The stem of the file that holds a folder's named conditions.
_CONDITIONS = "_conditions"


@dataclass(frozen=True)
class RuleSet:
    all: tuple[Rule, ...]
    # Each rule's file, by id.
    paths: Mapping[str, Path]

    @cached_property
    def enabled(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.all if rule.enabled)

    @cached_property
    def version(self) -> str:
        """Changes with anything that can change a finding."""
        parts = [rule.model_dump_json(exclude={"fires", "passes"}) for rule in self.enabled]
        return hashlib.sha256("".join(parts).encode()).hexdigest()[:12]

    def labels_needed(self) -> dict[str, set[str]]:
        return {rule.id: rule.labels() for rule in self.enabled}

    def get(self, name: str) -> Rule:
        for rule in self.all:
            if rule.id == name:
                return rule
        raise GdprscanError(
            f"there is no rule {name!r}{did_you_mean(name, self.paths)}. "
            "`gdprscan rules list` shows them all."
        )


def load_rules(
    folders: Sequence[Path] = (), settings: Mapping[str, Setting] | None = None
) -> RuleSet:
    """The shipped rules, then each folder's. A rule replaces an earlier one with the same id."""
    rules: dict[str, Rule] = {}
    paths: dict[str, Path] = {}
    conditions: dict[str, Condition] = {}
    for folder in (RULES, *folders):
        in_folder: set[str] = set()
        for file in map(YamlFile, _yaml_files(folder)):
            if file.path.stem == _CONDITIONS:
                for name, fields in file.fields.items():
                    with file.validating(name):
                        conditions[name] = Condition.model_validate(fields, context=conditions)
                continue
            with file.validating():
                fields = {"id": file.path.stem, **file.fields}
                rule = Rule.model_validate(fields, context=conditions)
            if rule.id in in_folder:
                raise file.error(("id",), f"id: {paths[rule.id]} has the id {rule.id} too")
            in_folder.add(rule.id)
            rules[rule.id], paths[rule.id] = rule, file.path
    as_written = RuleSet(tuple(rules.values()), paths)
    for name, setting in (settings or {}).items():
        rules[name] = _with_setting(as_written.get(name), setting)
    return RuleSet(tuple(rules.values()), paths)


def _yaml_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise GdprscanError(f"{folder} is not a folder of rules")
    files = [
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in (".yaml", ".yml")
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if not files:
        raise GdprscanError(f"{folder} holds no rule: there is no .yaml or .yml file in it")
    return sorted(files, key=lambda path: (path.stem != _CONDITIONS, path))


def _with_setting(rule: Rule, setting: Setting) -> Rule:
    if setting in ("on", "off"):
        return rule.model_copy(update={"enabled": setting == "on"})
    if setting not in ("error", "warning", "note"):
        raise GdprscanError(
            f"the rule {rule.id} can be set to error, warning, note, on or off, not {setting!r}"
        )
    # Whoever lowers a rule does not want its milder cases raised.
    lowered = RANK[setting] < RANK[rule.severity]
    cases = tuple(
        case
        if lowered and RANK[case.severity or rule.severity] < RANK[setting]
        else case.model_copy(update={"severity": setting})
        for case in rule.cases
    )
    sure_at = rule.sure_at if lowered else 0
    return rule.model_copy(
        update={"enabled": True, "severity": setting, "cases": cases, "sure_at": sure_at}
    )
