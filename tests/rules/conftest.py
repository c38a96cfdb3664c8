import textwrap

import pytest

from gdprscan.document import Anchor, Block, Clause, Document, Location
from gdprscan.labels import LABELS
from gdprscan.results import Reading
from gdprscan.rules import load_rules
from gdprscan.rules.engine import Engine


@pytest.fixture(scope="session")
def reading():
    """Builds a reading without the model, from `text`, `(text, label)` or `(text, scores)`.

    Text that starts with # is a heading.
    """

    def build(*lines, kind="privacy"):
        blocks, clauses, scores, headings = [], [], [], []
        for index, line in enumerate(lines):
            text, given = (line, {}) if isinstance(line, str) else line
            given = dict.fromkeys(given.split(), 0.99) if isinstance(given, str) else given
            level = len(text) - len(text.lstrip("#"))
            text = text.lstrip("# ")
            headings = [(rank, name) for rank, name in headings if not level or rank < level]
            above = tuple(name for _, name in headings)
            blocks.append(Block(text, "heading" if level else "paragraph", (Anchor(0, 0),), level))
            clauses.append(Clause(text, index, (0, len(text)), Location(line=index + 1), above))
            scores.append(given and dict.fromkeys(LABELS, 0.0) | given)
            if level:
                headings.append((level, text))
        document = Document("notice.md", "markdown", "", tuple(blocks))
        return Reading(document, kind, tuple(clauses), tuple(scores), dict.fromkeys(LABELS, 0.5))

    return build


@pytest.fixture
def rule_folder(tmp_path):
    def write(text, name="mine"):
        (tmp_path / f"{name}.yaml").write_text(textwrap.dedent(text).lstrip(), encoding="utf-8")
        return tmp_path

    return write


@pytest.fixture
def own_findings(rule_folder, reading):
    """The findings of a rule that is given as YAML."""

    def find(rule, *lines, **options):
        engine = Engine(load_rules([rule_folder(rule)]))
        findings, _ = engine.run(reading(*lines, **options))
        return [finding for finding in findings if finding.rule == "mine"]

    return find


@pytest.fixture(scope="session")
def shipped(reading):
    """Maps each shipped rule that fires to its severity."""
    engine = Engine(load_rules())

    def find(*lines, **options):
        findings, _ = engine.run(reading(*lines, **options))
        return {finding.rule: finding.severity for finding in findings}

    return find
