"""What the reports for people say about a run, worded once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, get_args

from gdprscan.document import Location
from gdprscan.results import RANK, DocumentResult, Finding, Remark, Report, Severity, Tool

KINDS = {"privacy": "privacy notice", "cookies": "cookie notice", "terms": "terms"}
NO_FAULT = "no fault found"
NOT_PROOF = "That does not show compliance with the GDPR."
TOPICS = {
    "not-checked": "Not checked",
    "exemption-added": "Exemption added",
    "unused-suppression": "Unused suppression",
    "baseline": "Baseline",
    "model": "Model",
}


class Verdict(NamedTuple):
    word: str
    reason: str


def verdict(report: Report) -> Verdict:
    """The exit status in words."""
    findings = [finding for _, finding in report.findings()]
    failing = sum(finding.fails(report.fail_on) for finding in findings)
    is_gated = report.compared_with or any(finding.state != "new" for finding in findings)
    noun = "new finding" if is_gated else "finding"
    level = f"at or above the failing level ({report.fail_on})"
    failure = f"{counted(failing, noun)} {level}."
    if unread := sum(bool(result.problem) for result in report.documents):
        reason = f"{counted(unread, 'document')} could not be checked in full."
        return Verdict("Incomplete", f"{reason} The rest has {failure}" if failing else reason)
    if failing:
        return Verdict("Failed", failure)
    if not report.documents:
        return Verdict("Passed", "There was no document to check.")
    if not findings:
        return Verdict("Passed", f"No consent fault was found. {NOT_PROOF}")
    if report.fail_on == "never":
        return Verdict("Passed", "The failing level is “never”, so no finding can fail.")
    return Verdict("Passed", f"No {noun} is {level}. {NOT_PROOF}")


def headline(report: Report) -> str:
    """What was found, whatever the failing level. A fault is an error or a warning."""
    if all(result.error for result in report.documents):
        return "Nothing was checked."
    findings = [finding for _, finding in report.findings()]
    states = ("new",) if report.compared_with else ("new", "known")
    severities = [finding.severity for finding in findings if finding.state in states]
    noun = "new consent fault" if report.compared_with else "consent fault"
    notes = severities.count("note")
    faults = len(severities) - notes
    found = counted(faults, noun) if faults else f"No {noun}"
    found += " were found" if faults > 1 else " was found"
    if any(result.problem for result in report.documents):
        return f"The check is incomplete. {found} in the part that was read."
    if faults:
        return f"{found}."
    if suppressed := sum(each.state == "suppressed" for each in findings):
        found += f", leaving aside {counted(suppressed, 'suppressed finding')}"
    if notes:
        found += f", but there {'are' if notes > 1 else 'is'} {counted(notes, 'point')} to review"
    return f"{found}."


def model_warning(tool: Tool) -> str | None:
    if "untuned" not in tool.model:
        return None
    return "These findings come from an untuned model, so rely on them with extra care."


def by_article(report: Report) -> dict[str, str]:
    """The tally for each article. A finding that cites both counts under both."""
    if all(result.error for result in report.documents):
        return {"Article 4(11)": "not checked", "Article 7": "not checked"}
    findings = [finding for _, finding in report.findings()]
    cited = {
        f"Article {article}": [finding for finding in findings if _cites(finding, article)]
        for article in ("4(11)", "7")
    }
    if others := [each for each in findings if not (_cites(each, "4(11)") or _cites(each, "7"))]:
        cited["Other rules"] = others
    tallies = {article: tally(group) for article, group in cited.items()}
    if both := sum(_cites(finding, "4(11)") for finding in cited["Article 7"]):
        tallies["Article 7"] += f"; {both:,} also under Article 4(11)"
    return tallies


def _cites(finding: Finding, article: str) -> bool:
    return any(f"{cited}(".startswith(f"{article}(") for cited in finding.articles)


def tally(findings: Iterable[Finding]) -> str:
    """New findings by severity, then the others by state: "2 errors, 1 note, 3 known"."""
    counts = Counter(each.severity if each.state == "new" else each.state for each in findings)
    parts = [counted(counts[name], name) for name in get_args(Severity) if counts[name]]
    parts += [f"{counts[state]:,} {state}" for state in ("known", "suppressed") if counts[state]]
    return ", ".join(parts) or NO_FAULT


def changes(report: Report) -> str:
    """What became of the findings since the version that was compared."""
    findings = [finding for _, finding in report.findings()]
    new = sum(finding.state == "new" for finding in findings)
    fixed = sum(len(result.fixed) for result in report.documents)
    reworded = sum(map(is_only_reworded, findings))
    known = sum(finding.state == "known" for finding in findings) - reworded
    return f"{new:,} new, {fixed:,} fixed, {reworded:,} reworded, {known:,} unchanged"


def is_only_reworded(finding: Finding) -> bool:
    return finding.state == "known" and finding.previous_text is not None


def earlier_text(group: Iterable[Finding]) -> str | None:
    return next((finding.previous_text for finding in group if finding.previous_text), None)


def rule_names(group: Iterable[Finding]) -> str:
    return ", ".join(dict.fromkeys(finding.rule for finding in group))


def subject(group: Sequence[Finding]) -> str:
    """The faulty clause. For an omission it is the message, since the clause is not at fault."""
    if any(finding.scope == "clause" for finding in group):
        return group[0].text
    return " ".join(finding.message for finding in group)


def is_brief(finding: Finding, report: Report) -> bool:
    return finding.severity == "note" and not finding.fails(report.fail_on)


def outcome(*results: DocumentResult) -> str:
    """The tally of a document, or of a set."""
    if all(result.error for result in results):
        return "not checked"
    text = tally(finding for result in results for finding in result.findings)
    if any(result.problem for result in results):
        text += " in the part that was read"
    fixed = sum(len(result.fixed) for result in results)
    return f"{text}; {fixed:,} fixed" if fixed else text


def described(result: DocumentResult) -> str:
    return f"{KINDS[result.kind or 'privacy']}, {counted(result.clauses, 'clause')}"


def unread_parts(report: Report) -> Iterator[tuple[str, str]]:
    """Each document, or part of one, that was not judged, with the cause."""
    for result in report.documents:
        if result.error:
            yield name(result.path), result.error
        for gap in result.gaps:
            yield f"{name(result.path)}, {gap.part}", gap.cause


def by_clause(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Findings grouped by the clause that they quote, the gravest of each group first."""
    groups: dict[object, list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.clause, finding.location, finding.text), []).append(finding)
    return [sorted(group, key=lambda each: -RANK[each.severity]) for group in groups.values()]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit].rsplit(' ', 1)[0]} …"


def name(path: str) -> str:
    return "standard input" if path == "-" else path


def place(path: str, location: Location) -> str:
    """The form that editors and terminals turn into a link."""
    if location.line:
        return ":".join(str(part) for part in (name(path), location.line, location.column) if part)
    return f"{name(path)}, page {location.page}" if location.page else name(path)


def citation(finding: Finding) -> str:
    """GDPR articles are bare numbers; a rule spells out any other law."""
    numbered = [article for article in finding.articles if article[:1].isdigit()]
    others = [article for article in finding.articles if article not in numbered]
    return "; ".join([f"Art. {', '.join(numbered)}", *others] if numbered else others)


def remark_place(remark: Remark) -> str:
    return place(remark.path, Location(remark.line)) if remark.path else ""
