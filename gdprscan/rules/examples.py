"""Checking that each rule fires on its own examples, and only where it should."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from gdprscan.rules.schema import Example, Rule
from gdprscan.rules.yaml_file import YamlFile

if TYPE_CHECKING:
    from gdprscan.scanner import Scanner


def failed_examples(rule: Rule, path: Path, scanner: "Scanner") -> Iterator[str]:
    """A message with file and line for each example that does not behave as its rule says."""
    for key, examples in (("fires", rule.fires), ("passes", rule.passes)):
        for index, example in enumerate(examples):
            if problem := _problem(rule, example, scanner, must_fire=key == "fires"):
                message = f"{rule.id} {problem}: {' '.join(example.text.split())}"
                yield str(YamlFile(path).error((key, index), message))


def _problem(rule: Rule, example: Example, scanner: "Scanner", must_fire: bool) -> str | None:
    kinds = (rule.when and rule.when.kind) or rule.kinds
    result = scanner.check_text(example.text, kind=example.kind or kinds[0])
    if result.problem:
        return f"could not be tried ({result.problem})"
    severities = [finding.severity for finding in result.findings if finding.rule == rule.id]
    if not must_fire:
        return "fires, but should not" if severities else None
    if not severities:
        return "does not fire"
    if example.severity and example.severity not in severities:
        return f"gives {severities[0]}, not {example.severity}"
    return None
