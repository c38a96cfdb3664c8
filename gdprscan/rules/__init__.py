"""Rules turn clauses and their scores into findings. docs/writing-rules.md has the format."""

from gdprscan.rules.loading import RuleSet, load_rules
from gdprscan.rules.schema import Rule

__all__ = ["Rule", "RuleSet", "load_rules"]
