"""Reports built by hand, so that what they show does not depend on the model."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from gdprscan.clauses import split_clauses
from gdprscan.document import Location, Source
from gdprscan.labels import LABELS
from gdprscan.readers import read_document
from gdprscan.results import DocumentResult, Finding, Reading, Report, Statement, Tool

TOOL = Tool("1.2.3", "encoder-a1b2", "c3d4")


def finding(**changes):
    defaults = Finding(
        rule="implied-consent",
        severity="error",
        articles=("4(11)", "6(1)(a)"),
        requirement="unambiguous",
        message="Consent is inferred from use.",
        why="Consent takes a deliberate act.",
        advice="Ask for an opt-in.",
        wording="We track you only if you switch this on.",
        sources=("GDPR, Recital 32",),
        scope="clause",
        text="By browsing this shop you consent to tracking.",
        location=Location(3, 5, 3, 51),
        clause=1,
        highlights=((0, 11),),
        confidence=0.9312,
        label="implied",
        fingerprint="f00d",
    )
    return replace(defaults, **changes)


def result(*findings, path="privacy.md", **changes):
    defaults = DocumentResult(path, None, "privacy", "en", "ab" * 32, 40, findings)
    return replace(defaults, **changes)


def read(text, findings=None, labels=None, path="privacy.md", **changes):
    """A result with its text. `findings` and `labels` are keyed on how a clause starts."""
    document = read_document(Source(path, text.encode()))
    clauses = split_clauses(document)
    found, statements = [], []
    for index, clause in enumerate(clauses):
        where = {"clause": index, "text": clause.text, "location": clause.location}
        for start, each in (findings or {}).items():
            if clause.text.startswith(start):
                found += [replace(one, **where) for one in each]
        for start, each in (labels or {}).items():
            if clause.text.startswith(start):
                statements.append(Statement(labels=each, **where))
    reading = Reading(document, "privacy", clauses, ({},) * len(clauses), dict.fromkeys(LABELS, 1))
    changes = {"clauses": len(clauses), "statements": tuple(statements), **changes}
    return result(*found, path=path, reading=reading, sha256=document.sha256, **changes)


def report(*results, tool=TOOL, **changes):
    return Report(tool, results, **changes)


@pytest.fixture(scope="session")
def build():
    return SimpleNamespace(finding=finding, result=result, read=read, report=report)
