"""Each edit is judged three ways, which must agree: against a file, a commit and a baseline."""

import pytest


@pytest.fixture(params=["diff", "since", "baseline"])
def change(request, project):
    def change(before, after, withdrawal=True):
        project.notice(*before, name="old.md" if request.param == "diff" else "privacy.md")
        if request.param == "since":
            project.commit()
        if request.param == "baseline":
            assert project.run("baseline", "privacy.md").exit_code == 0
        project.notice(*after, withdrawal=withdrawal)
        if request.param == "diff":
            return project.check("old.md", "privacy.md", command="diff")
        return project.check("privacy.md", *["--since", "HEAD"] * (request.param == "since"))

    return change


def test_an_added_fault_fails_and_an_old_one_does_not(project, change):
    outcome = change([project.IMPLIED], [project.CHANGES, project.IMPLIED])
    assert outcome.exit_code == 1
    assert (outcome.states(), outcome.states("consent-to-changes")) == (["known"], ["new"])


def test_layout_brings_in_nothing(project, change):
    restyled = project.IMPLIED.replace("you consent", "**you\nconsent**")
    restyled = restyled.replace("personal data", "“personal data”")
    outcome = change(
        [f"2.1 {project.IMPLIED}", project.CHANGES], [project.CHANGES, f"7.4 {restyled}"]
    )
    assert (outcome.exit_code, outcome.states(), outcome.fixed()) == (0, ["known"], [])
    assert outcome.findings()[0]["previous_text"] is None


def test_a_typo_fix_and_a_new_name_stay_known_and_show_the_old_text(project, change):
    old = project.IMPLIED.replace("this website", "Tern").replace("marketing", "marketting")
    outcome = change([old], [project.IMPLIED.replace("this website", "Quillon")])
    assert (outcome.exit_code, outcome.states(), outcome.fixed()) == (0, ["known"], [])
    assert outcome.findings()[0]["previous_text"] == old


def test_gained_words_are_new_and_fix_nothing(project, change):
    outcome = change([project.IMPLIED], [project.IMPLIED.replace(".", " and profiling.")])
    assert (outcome.exit_code, outcome.states(), outcome.fixed()) == (1, ["new"], [])
    assert outcome.findings()[0]["previous_text"] == project.IMPLIED


def test_one_more_copy_is_new(project, change):
    outcome = change([project.IMPLIED], [project.IMPLIED, project.IMPLIED])
    assert (outcome.exit_code, outcome.states()) == (1, ["known", "new"])


def test_leaving_a_california_section_is_new(project, change):
    outcome = change(["## California residents", project.IMPLIED], [project.IMPLIED])
    assert (outcome.exit_code, outcome.states(), outcome.fixed()) == (1, ["new"], [])


def test_deleting_the_withdrawal_sentence_fails(change):
    outcome = change([], [], withdrawal=False)
    assert (outcome.exit_code, outcome.states("missing-withdrawal-right")) == (1, ["new"])


def test_a_deleted_fault_is_shown_as_fixed(project, change):
    outcome = change([project.IMPLIED], [])
    assert (outcome.exit_code, outcome.fixed()) == (0, [project.IMPLIED])
