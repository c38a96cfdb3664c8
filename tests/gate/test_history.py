import pytest

SINCE = ("--since", "HEAD")


@pytest.fixture
def repository(project):
    project.notice(project.IMPLIED)
    project.commit()
    return project


def test_a_rename_is_followed_whether_or_not_git_knows_of_it(repository):
    repository.git("mv", "privacy.md", "notice.md")
    assert repository.check("notice.md", *SINCE).states() == ["known"]
    repository.git("reset")
    assert repository.check("notice.md", *SINCE).states() == ["known"]


def test_a_copy_of_a_file_is_new(repository):
    repository.notice(repository.IMPLIED, name="app/privacy.md")
    outcome = repository.check("app", *SINCE)
    assert (outcome.exit_code, outcome.states()) == (1, ["new"])


def test_a_new_file_does_not_inherit_from_an_unrelated_deleted_one(repository):
    (repository.root / "privacy.md").unlink()
    repository.write("terms.md", f"# Terms\n\nOrders are paid in advance.\n\n{repository.IMPLIED}")
    assert repository.check("terms.md", *SINCE).states() == ["new"]


def test_it_works_from_any_folder(repository):
    outcome = repository.check("project/privacy.md", *SINCE, cwd="..")
    assert (outcome.exit_code, outcome.states()) == (0, ["known"])


def test_an_unreadable_old_version_makes_everything_new(project):
    project.write("privacy.md", "")
    project.commit()
    project.notice(project.IMPLIED)
    outcome = project.check("privacy.md", *SINCE)
    assert (outcome.exit_code, outcome.states()) == (1, ["new"])
    assert "cannot be read" in outcome.remarks("baseline")[0]


def test_three_dots_compare_with_where_the_branch_left(repository):
    repository.git("branch", "topic")
    repository.notice()
    repository.commit()
    repository.git("switch", "topic")
    assert repository.check(".", "--since", "main").states() == ["new"]
    assert repository.check(".", "--since", "main...").states() == ["known"]


@pytest.mark.parametrize("ref", ["nowhere", "", "--all"])
def test_an_unknown_ref_exits_2(repository, ref):
    done = repository.run("check", ".", f"--since={ref}")
    assert done.exit_code == 2
    assert f"no commit named {ref!r}" in done.stderr


def test_a_shallow_clone_says_how_to_deepen_it(repository):
    repository.notice()
    repository.commit()
    repository.git("clone", "--depth=1", repository.root.as_uri(), "../shallow")
    done = repository.run("check", ".", "--since", "HEAD~1", cwd="../shallow")
    assert done.exit_code == 2
    assert "git fetch --unshallow" in done.stderr


def test_outside_a_repository_it_points_to_diff(project):
    project.notice()
    done = project.run("check", "privacy.md", *SINCE)
    assert done.exit_code == 2
    assert "gdprscan diff" in done.stderr


def test_diff_compares_across_formats_and_from_standard_input(project):
    project.notice(project.IMPLIED)
    old = f"<h1>Privacy Notice</h1><p>{project.IMPLIED}</p>"
    project.write("old.html", old)
    assert project.check("old.html", "privacy.md", command="diff").states() == ["known"]
    assert project.check("-", "privacy.md", command="diff", stdin=old).states() == ["known"]


def test_diff_refuses_a_missing_old_file_and_never_overwrites_it(project):
    project.notice()
    assert project.run("diff", "absent.md", "privacy.md").exit_code == 2
    old = project.write("old.md", "An old text.")
    assert project.run("diff", "old.md", "privacy.md", "-o", "old.md").exit_code == 2
    assert old.read_text() == "An old text."


def test_what_a_change_exempts_is_listed_once(repository):
    repository.notice(
        repository.IMPLIED,
        f"{repository.CHANGES} <!-- gdprscan-ignore consent-to-changes: being redrafted -->",
    )
    repository.notice(repository.IMPLIED, name="app/privacy.md")
    repository.notice(repository.IMPLIED, name="old/privacy.md")
    repository.write("house/mine.yaml", "message: Avoid this.\nwhen:\n  phrase: heretofore\n")
    repository.write(
        "gdprscan.toml",
        """
        fail-on = "error"
        exclude = ["old"]
        rule-folders = ["house"]
        rules = { blanket-consent = "off", default-on-consent = "error" }
        kinds = { "eula.md" = "terms" }
        suppress = [{ path = "eula.md", rule = "bundled-consent", reason = "agreed" }]
        unchecked = [{ path = "de", reason = "translated" }]
        """,
    )
    repository.run("baseline", "app")
    outcome = repository.check(".", *SINCE)
    listed = "\n".join(outcome.remarks("exemption-added"))
    assert outcome.exit_code == 0
    for expected in (
        "raises fail-on from warning to error",
        "excludes old",
        "adds this rule file",
        "sets the rule blanket-consent to off",
        "sets the kind of eula.md to terms",
        "suppresses bundled-consent in eula.md: agreed",
        "accepts de as unchecked",
        "baseline entry for implied-consent in app/privacy.md",
        "comment that suppresses consent-to-changes: being redrafted",
    ):
        assert listed.count(expected) == 1
    assert "default-on-consent" not in listed
    repository.commit()
    assert repository.check(".", *SINCE).remarks("exemption-added") == []


def test_a_fault_slipped_under_an_old_suppression_is_listed(project):
    comment = "<!-- gdprscan-ignore implied-consent: agreed -->"
    project.notice(comment, "We are based in Leeds.")
    project.commit()
    project.notice(comment, f"We are based in Leeds. {project.IMPLIED}")
    (remark,) = project.check(".", *SINCE).remarks("exemption-added")
    assert project.IMPLIED in remark


def test_a_commit_and_a_baseline_do_not_vouch_for_a_copy_each(project):
    project.notice("## Shop", project.IMPLIED)
    project.run("baseline", ".")
    project.commit()
    project.notice(project.IMPLIED, "## Shop", project.IMPLIED)
    assert project.check(".", *SINCE).states() == ["new", "known"]
