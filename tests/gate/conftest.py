import json
import os
import subprocess

import pytest

NOTICE = """\
# Privacy Notice

Quillon Ltd, 4 Mill Lane, Leeds, is the controller of your personal data.

We use your address to deliver your orders. With your consent, we send you our monthly newsletter.

{withdrawal}

## Other matters

{body}

We keep invoices for six years.
"""
WITHDRAWAL = "You can withdraw your consent at any time by writing to privacy@quillon.example."


class Project:
    """A folder of documents, and the command line run in it."""

    IMPLIED = "By using this website you consent to our use of your personal data for marketing."
    CHANGES = "Your continued use after we change this privacy policy means you accept the changes."

    def __init__(self, root, run):
        self.root, self._run = root, run

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def notice(self, *paragraphs, name="privacy.md", withdrawal=True):
        body = "\n\n".join(paragraphs)
        return self.write(name, NOTICE.format(body=body, withdrawal=WITHDRAWAL * withdrawal))

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], cwd=self.root, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self):
        if not (self.root / ".git").exists():
            self.git("init", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--message=Edit")

    def run(self, *arguments, cwd=".", stdin=None):
        return self._run(*arguments, "--jobs", "1", cwd=self.root / cwd, stdin=stdin)

    def check(self, *arguments, command="check", **options):
        done = self.run(command, *arguments, "--format", "json", **options)
        assert done.stdout, done.stderr
        return Outcome(done.exit_code, json.loads(done.stdout))


class Outcome:
    def __init__(self, exit_code, report):
        self.exit_code, self.documents = exit_code, report["documents"]
        self._remarks = report["remarks"]

    def findings(self, rule="implied-consent", under="findings"):
        return [it for each in self.documents for it in each[under] if it["rule"] == rule]

    def states(self, rule="implied-consent"):
        return [finding["state"] for finding in self.findings(rule)]

    def fixed(self, rule="implied-consent"):
        return [finding["text"] for finding in self.findings(rule, "fixed")]

    def remarks(self, topic):
        return [f"{it['path']}: {it['message']}" for it in self._remarks if it["topic"] == topic]


@pytest.fixture
def project(tmp_path, run, monkeypatch):
    # The tests may themselves run inside a hook, or under someone's own git settings.
    for name in list(os.environ):
        if name.startswith(("GIT_", "PRE_COMMIT")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    root = tmp_path / "project"
    root.mkdir()
    return Project(root, run)
