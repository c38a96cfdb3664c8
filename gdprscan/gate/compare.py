"""Marks findings as known or new by the earlier versions, a set's documents together."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from gdprscan.gate.matching import Entry, Match, match, reworded_from
from gdprscan.gate.versions import Scanned, Version
from gdprscan.results import Finding


def supply(version: Version, satisfied: Collection[str]) -> None:
    """Drop the findings whose remedy another member of the set holds."""
    findings = tuple(
        finding
        for finding in version.result.findings
        if finding.scope == "clause" or finding.rule not in satisfied
    )
    version.result = replace(version.result, findings=findings)


def compare(members: Sequence[Scanned], departed: Sequence[Version] = ()) -> None:
    """`members` are one set, or one document. `departed` were in the set, and are no longer."""
    now = [member.now.entries() for member in members]
    findings = [list(member.now.result.findings) for member in members]
    # Findings left over on either side, as (member, index). A clause may have moved between two.
    arrived: list[tuple[int, int]] = []
    left: list[tuple[int | None, Finding, Entry]] = []
    for at, member in enumerate(members):
        before = member.before.entries() if member.before else []
        matches = match(now[at], before, member.names)
        for index, finding in enumerate(findings[at]):
            if finding.scope == "clause":
                finding = replace(finding, previous_text=member.previous_texts.get(finding.clause))
            if found := matches.get(index):
                finding = _marked(finding, now[at][index], found, before[found.earlier])
            else:
                arrived.append((at, index))
            findings[at][index] = finding
        used = {found.earlier for found in matches.values()}
        earlier = member.before.result.findings if member.before else ()
        left += [(at, old, before[index]) for index, old in enumerate(earlier) if index not in used]
    for version in departed:
        pairs = zip(version.result.findings, version.entries(), strict=True)
        left += [(None, finding, entry) for finding, entry in pairs]

    names = frozenset().union(*(member.names for member in members))
    moves = match([now[at][index] for at, index in arrived], [old for *_, old in left], names)
    for position, found in moves.items():
        at, index = arrived[position]
        old = left[found.earlier][2]
        findings[at][index] = _marked(findings[at][index], now[at][index], found, old)
    moved = {found.earlier for found in moves.values()}
    for at, member in enumerate(members):
        result = member.now.result
        # What was not read is not known to be fixed.
        fixed = tuple(
            replace(finding, state="known")
            for position, (owner, finding, _) in enumerate(left)
            if owner == at and position not in moved and not result.problem
        )
        member.now.result = replace(result, findings=tuple(findings[at]), fixed=fixed)


def _marked(finding: Finding, now: Entry, found: Match, before: Entry) -> Finding:
    return replace(
        finding,
        state="known" if found.known else "new",
        previous_text=finding.previous_text or reworded_from(now, before),
    )
