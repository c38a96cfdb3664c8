import json

import pytest

NAME = "gdprscan-baseline.json"


@pytest.fixture
def recorded(project):
    project.notice(project.IMPLIED, name="legal/privacy.md")
    project.notice(project.CHANGES, name="legal/app-privacy.md")
    assert project.run("baseline", "legal").exit_code == 0
    return project


def contents(project):
    return json.loads((project.root / NAME).read_text(encoding="utf-8"))


def test_the_file_is_sorted_and_does_not_change_when_clauses_move(project):
    project.notice(project.IMPLIED, project.CHANGES)
    project.run("baseline", ".")
    first = contents(project)
    project.notice("We are based in Leeds.", project.CHANGES, project.IMPLIED)
    project.run("baseline", ".")
    assert contents(project) == first
    rules = [entry["rule"] for entry in first["documents"]["privacy.md"]]
    assert rules == sorted(rules)
    assert {"implied-consent", "consent-to-changes"} <= set(rules)


def test_it_is_found_from_any_folder_unless_declined(recorded):
    assert recorded.check("privacy.md", cwd="legal").exit_code == 0
    assert recorded.check("project/legal", cwd="..").exit_code == 0
    assert recorded.check("legal", "--no-baseline").exit_code == 1


def test_a_renamed_file_keeps_its_entries_but_a_copy_has_none(recorded):
    recorded.notice(recorded.IMPLIED, name="notice.md")
    assert recorded.check("notice.md").states() == ["new"]
    (recorded.root / "legal/privacy.md").unlink()
    outcome = recorded.check("notice.md")
    assert outcome.states() == ["known"]
    assert "earlier name, legal/privacy.md" in outcome.remarks("baseline")[0]
    recorded.run("baseline", "notice.md")
    assert list(contents(recorded)["documents"]) == ["legal/app-privacy.md", "notice.md"]


def test_a_deleted_files_entries_are_reported_and_then_dropped(recorded):
    (recorded.root / "legal/app-privacy.md").unlink()
    assert "no longer exists" in recorded.check("legal").remarks("baseline")[0]
    recorded.run("baseline", "legal")
    assert list(contents(recorded)["documents"]) == ["legal/privacy.md"]


def test_recording_one_file_keeps_the_others(recorded):
    before = contents(recorded)["documents"]
    recorded.notice(name="legal/privacy.md")
    recorded.run("baseline", "privacy.md", cwd="legal")
    assert contents(recorded)["documents"] == before | {"legal/privacy.md": []}


def test_nothing_is_written_when_a_file_cannot_be_read(recorded):
    before = contents(recorded)
    recorded.write("legal/privacy.md", "")
    done = recorded.run("baseline", "legal")
    assert (done.exit_code, contents(recorded)) == (2, before)
    assert "privacy.md" in done.stderr


def test_another_model_or_other_rules_are_pointed_out(recorded):
    assert recorded.check("legal").remarks("baseline") == []
    recorded.write(NAME, json.dumps(contents(recorded) | {"model": "older", "rules": "fewer"}))
    recorded.run("baseline", "legal/privacy.md")
    model, rules = recorded.check("legal").remarks("baseline")
    assert "the model older" in model
    assert "the rules fewer" in rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"version": 2}', "Upgrade gdprscan"), ("<<<<<<< HEAD", "not a baseline"), ("[]", NAME)],
)
def test_a_file_that_is_not_understood_is_refused_and_left_alone(project, text, cause):
    project.notice()
    path = project.write(NAME, text)
    for command in ("check", "baseline"):
        done = project.run(command, ".")
        assert (done.exit_code, path.read_text()) == (2, text)
        assert cause in done.stderr


def test_a_named_baseline_must_exist(project):
    project.notice()
    assert project.run("check", ".", "--baseline", "absent.json").exit_code == 2
