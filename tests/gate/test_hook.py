import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
MANIFEST = ROOT / ".pre-commit-hooks.yaml"
(HOOK,) = yaml.safe_load(MANIFEST.read_text())
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


@pytest.fixture
def repository(project, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    project.notice(project.IMPLIED)
    project.commit()
    return project


def pre_commit(project, *arguments):
    command = [sys.executable, "-m", "pre_commit", *arguments]
    return subprocess.run(command, cwd=project.root, capture_output=True, text=True)


def test_the_real_pre_commit_runs_the_hook_on_a_commit_and_on_a_range(repository):
    assert pre_commit(repository, "validate-manifest", MANIFEST).returncode == 0
    # The shipped hook as it is, but with the gdprscan that is installed already.
    hooks = [HOOK | {"language": "system"}]
    config = yaml.safe_dump({"repos": [{"repo": "local", "hooks": hooks}]})
    repository.write(".pre-commit-config.yaml", config)
    repository.notice(repository.IMPLIED, "We are based in Leeds.")
    repository.git("add", "--all")
    done = pre_commit(repository, "run")
    assert (done.returncode, "Passed" in done.stdout) == (0, True), done.stdout
    repository.notice(repository.IMPLIED, repository.CHANGES)
    repository.commit()
    done = pre_commit(repository, "run", "--from-ref", "HEAD~1", "--to-ref", "HEAD")
    assert done.returncode == 1
    assert repository.CHANGES in done.stdout
    assert repository.IMPLIED not in done.stdout


def test_a_file_that_is_as_at_head_gets_a_full_check_against_the_baseline(repository):
    assert repository.check("privacy.md", "--pre-commit").exit_code == 1
    repository.run("baseline", ".")
    assert repository.check("privacy.md", "--pre-commit").exit_code == 0


def test_a_commit_that_only_renames_passes(repository):
    repository.git("mv", "privacy.md", "privacy-notice.md")
    assert repository.check("privacy-notice.md", "--pre-commit").states() == ["known"]


def test_a_range_starts_at_the_merge_base(repository, monkeypatch):
    repository.git("branch", "topic")
    repository.notice()
    repository.commit()
    repository.git("switch", "topic")
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "main")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "topic")
    assert repository.check("privacy.md", "--pre-commit").states() == ["known"]


def test_the_first_commit_gets_a_full_check(project):
    project.git("init")
    project.notice(project.IMPLIED)
    assert project.check("privacy.md", "--pre-commit").states() == ["new"]


def test_the_hook_takes_notices_and_nothing_else():
    notices = ["PRIVACY.md", "site/TermsOfUse.html", "legal/en/a.pdf", "i18n/privacy.en.json"]
    others = ["README.md", "legal/README.md", "src/cookies.py", "docs/photos.md", "legal/a.json"]
    taken = [
        name
        for name in notices + others
        if re.search(HOOK["files"], name) and not re.search(HOOK["exclude"], name)
    ]
    assert taken == notices


def test_the_actions_script_annotates_a_pull_request(repository, tmp_path):
    base = repository.git("rev-parse", "HEAD")
    repository.notice(repository.IMPLIED, repository.CHANGES)
    repository.commit()
    (step,) = [step for step in ACTION["runs"]["steps"] if step.get("id") == "check"]
    summary = tmp_path / "summary.md"
    environment = dict.fromkeys(set(step["env"]) - {"GDPRSCAN_CACHE"}, "") | {
        "GDPRSCAN": "gdprscan",
        "PATHS": ACTION["inputs"]["paths"]["default"],
        "SINCE": ACTION["inputs"]["since"]["default"],
        "SARIF": "found.sarif",
        "BASE": base,
        "GITHUB_EVENT_NAME": "pull_request",
        "GITHUB_SHA": repository.git("rev-parse", "HEAD"),
        "GITHUB_STEP_SUMMARY": str(summary),
        "RUNNER_TEMP": str(tmp_path),
    }
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", step["run"]],
        cwd=repository.root,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1, done.stderr
    assert "title=gdprscan%3A consent-to-changes" in done.stdout
    assert "implied-consent" not in done.stdout
    assert "consent-to-changes" in summary.read_text(encoding="utf-8")
    assert (repository.root / "found.sarif").is_file()


def test_actionlint_accepts_the_documented_workflow_with_the_action(repository):
    if not shutil.which("actionlint"):
        assert os.environ.get("CI") != "true", "actionlint is not installed"
        pytest.skip("actionlint is not installed")
    manual = (ROOT / "docs/gating.md").read_text(encoding="utf-8")
    (workflow,) = [it for it in re.findall(r"```yaml\n(.*?)```", manual, re.S) if "runs-on" in it]
    repository.write("action/action.yml", (ROOT / "action.yml").read_text())
    local = workflow.replace("OWNER/gdprscan@COMMIT", "./action")
    repository.write(".github/workflows/terms.yml", local)
    done = subprocess.run(["actionlint"], cwd=repository.root, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
