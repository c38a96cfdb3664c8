"""Applies what a team has accepted: suppressed findings, and text that goes unchecked."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gdprscan.errors import GdprscanError
from gdprscan.gate.config import Config, Suppress, Unchecked, is_wildcard
from gdprscan.gate.exemptions import quoted
from gdprscan.gate.places import absolute, shown
from gdprscan.gate.suppressions import covering, covers
from gdprscan.gate.versions import Version
from gdprscan.results import DocumentResult, Remark
from gdprscan.rules import RuleSet
from gdprscan.rules.schema import did_you_mean


class Accepted:
    """Gathers its remarks as it goes, and says at the end which entries went unused."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.remarks: list[Remark] = []
        self._applicable: set[Suppress] = set()
        self._used: set[Suppress] = set()
        self._listed: set[Unchecked] = set()

    def verify(self, rules: RuleSet) -> None:
        for entry in self.config.settings.suppress:
            if entry.rule not in rules.paths:
                hint = did_you_mean(entry.rule, rules.paths)
                raise GdprscanError(
                    f"{self._file}: suppress: no rule is named {entry.rule!r}{hint}"
                )

    def skips(self, path: Path) -> bool:
        """Whether the whole file is accepted as unchecked."""
        for entry in self.config.settings.unchecked:
            if not entry.parts and self.config.matches([entry.path], path):
                self._list(entry, "accepted as unchecked", str(path))
                return True
        return False

    def close_gaps(self, result: DocumentResult) -> DocumentResult:
        accepted = {
            part.casefold(): entry
            for entry in self.config.settings.unchecked
            if result.gaps and self.config.matches([entry.path], result.path)
            for part in entry.parts
        }
        for gap in result.gaps:
            if entry := accepted.get(gap.part.casefold()):
                self._list(entry, f"{gap.part} is accepted as unchecked", result.path)
        gaps = tuple(gap for gap in result.gaps if gap.part.casefold() not in accepted)
        return replace(result, gaps=gaps)

    def suppress(self, version: Version, rules: RuleSet, announce: bool) -> DocumentResult:
        """With `announce`, a finding that would otherwise be new is pointed out."""
        result = version.result
        config = self.config
        entries = [it for it in config.settings.suppress if config.matches([it.path], result.path)]
        directives = list(covering(result.findings, version.directives))
        findings = []
        for finding, directive in zip(result.findings, directives, strict=True):
            applying = [entry for entry in entries if covers(entry, finding)]
            self._used.update(applying)
            if suppression := directive or next(iter(applying), None):
                if announce and finding.state == "new":
                    quote = f": {quoted(finding.text)}" if finding.scope == "clause" else ""
                    message = f"the change brings in a suppressed {finding.rule} finding{quote}"
                    line = finding.location.line
                    self.remarks.append(Remark("exemption-added", message, result.path, line))
                finding = replace(finding, state="suppressed", reason=suppression.reason)
            findings.append(finding)
        if not result.problem:
            self._applicable.update(entries)
            used, enabled = set(directives), {rule.id for rule in rules.enabled}
            for idle in version.directives:
                if idle not in used:
                    why = "nothing here breaks it" if idle.rule in enabled else "it is switched off"
                    message = f"this comment suppresses {idle.rule}, but {why}"
                    self.remarks.append(
                        Remark("unused-suppression", message, result.path, idle.line)
                    )
        return replace(result, findings=tuple(findings))

    def finish(self, paths: Sequence[Path]) -> list[Remark]:
        """An entry is called unused only if the run over `paths` saw all that it could cover."""
        saw_all = any(self.config.root.is_relative_to(absolute(path)) for path in paths)
        for entry in self.config.settings.suppress:
            place = self.config.root / entry.path
            if is_wildcard(entry.path) or place.is_dir():
                seen = saw_all
            else:
                seen = entry in self._applicable or not place.exists()
            if seen and entry not in self._used:
                message = f"the entry that suppresses {entry.rule} in {entry.path} matches nothing"
                self.remarks.append(Remark("unused-suppression", message, self._file))
        for accepted in self.config.settings.unchecked:
            if accepted not in self._listed and not accepted.parts:
                self._list(accepted, f"{accepted.path} is accepted as unchecked", self._file)
        return self.remarks

    def _list(self, entry: Unchecked, what: str, path: str | None) -> None:
        self._listed.add(entry)
        self.remarks.append(Remark("not-checked", f"{what}: {entry.reason}", path))

    @property
    def _file(self) -> str | None:
        return shown(self.config.path) if self.config.path else None
