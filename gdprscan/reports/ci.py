"""What the formats for CI services share."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from gdprscan.gate.places import relative, repository_root
from gdprscan.results import DocumentResult, Finding

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LONGEST_QUOTE = 1000


def plain(text: str) -> str:
    """One printable line. GitHub's runner obeys `##[` anywhere in a job's output."""
    return _UNPRINTABLE.sub(" ", text).replace("##[", "## [")


def quote(text: str) -> str:
    return plain(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…")


def repository_path(path: str) -> str:
    """CI services place a result by its path from the top of the repository."""
    return relative(path, repository_root(path) or Path.cwd())


def headline(finding: Finding) -> str:
    """The message with its articles and, since a PDF has no lines to point at, its page."""
    page = f"Page {finding.location.page}: " if finding.location.page else ""
    articles = f" (GDPR Art. {', '.join(finding.articles)})" if finding.articles else ""
    return plain(f"{page}{finding.message}{articles}")


def details(finding: Finding) -> list[str]:
    lines = [headline(finding)]
    if finding.text:
        lines.append(f"Clause: “{quote(finding.text)}”")
    if finding.previous_text:
        lines.append(f"Was: “{quote(finding.previous_text)}”")
    return [*lines, plain(finding.advice)]


def identified(result: DocumentResult) -> Iterator[tuple[Finding, str]]:
    """The findings that are not suppressed, each with a name that tells copies apart."""
    path = repository_path(result.path)
    copies: Counter[str] = Counter()
    for finding in result.findings:
        if finding.state != "suppressed":
            copies[finding.fingerprint] += 1
            yield finding, digest(path, finding.fingerprint, copies[finding.fingerprint])


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
