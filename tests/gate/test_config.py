import pytest

GERMAN = (
    "Wir verarbeiten Ihre personenbezogenen Daten nur, wenn dies für die Lieferung der Bestellung "
    "erforderlich ist. Sie können sich jederzeit an uns wenden und eine Auskunft über die bei uns "
    "gespeicherten Daten verlangen. Die Daten werden nach sechs Jahren gelöscht, und wir geben sie "
    "nicht an Dritte weiter."
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('exlude = ["a"]', "did you mean exclude"),
        ('fail_on = "note"', "did you mean fail-on"),
        ('fail-on = "fatal"', "not 'fatal'"),
        ('rules = { implied-concent = "off" }', "did you mean implied-consent"),
        ('[[suppress]]\npath = "a"\nrule = "implied-consent"', "entry 1: reason: it is required"),
        ('[[suppress]]\npath = "a"\nrule = "implied"\nreason = "b"', "no rule is named 'implied'"),
        ('[[unchecked]]\npath = "a"\nreasn = "b"', "did you mean reason"),
        ('[unchecked]\npath = "a"\nreason = "b"', "[[unchecked]]"),
        ('sets = { a = ["x.md"], b = ["x.md"] }', "in both a and b"),
        ('model = "models/absent"', "absent"),
        ("version = 2\nnovelty = 1", "Upgrade gdprscan"),
        ("exclude = [", "not valid TOML"),
    ],
)
def test_a_mistake_is_named(project, text, cause):
    project.notice()
    project.write("gdprscan.toml", text)
    done = project.run("check", ".")
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr


def test_pyproject_is_read_and_the_command_line_outranks_it(project):
    project.notice(project.IMPLIED)
    project.write("pyproject.toml", '[tool.gdprscan]\nfail-on = "never"')
    assert project.check(".").exit_code == 0
    assert project.check(".", "--fail-on", "warning").exit_code == 1


def test_paths_start_at_the_file_whatever_the_working_directory(project):
    project.notice(project.IMPLIED, name="site/privacy.md")
    project.notice(name="site/drafts/privacy.md")
    project.write("site/small-print.md", "Orders are heretofore paid in advance.")
    project.write("house/archaic.yaml", "message: Avoid this.\nwhen:\n  phrase: heretofore\n")
    project.write(
        "gdprscan.toml",
        """
        include = ["site/small-*.md"]
        exclude = ["./site/drafts/"]
        rule-folders = ["house"]
        kinds = { "*.md" = "cookies", "site/privacy.md" = "privacy" }
        rules = { implied-consent = "note" }
        """,
    )
    for cwd, path in ((".", "site"), ("site", "."), ("..", "project")):
        outcome = project.check(path, cwd=cwd)
        assert [document["kind"] for document in outcome.documents] == ["privacy", "cookies"]
        assert [finding["severity"] for finding in outcome.findings()] == ["note"]
        assert outcome.states("archaic") == ["new"]


def test_a_named_file_that_is_excluded_is_said_to_be(project):
    project.notice(project.IMPLIED)
    project.write("gdprscan.toml", 'exclude = ["privacy.md"]')
    done = project.run("check", "privacy.md")
    assert done.exit_code == 0
    assert "excluded by the configuration" in done.stdout


def test_a_translation_fails_until_it_is_accepted_and_is_then_listed(project):
    project.notice()
    project.write("privacy.de.md", GERMAN)
    assert project.check(".").exit_code == 2
    project.write("gdprscan.toml", '[[unchecked]]\npath = "*.de.md"\nreason = "translated"')
    for path in (".", "privacy.md"):
        outcome = project.check(path)
        assert outcome.exit_code == 0
        assert "accepted as unchecked: translated" in outcome.remarks("not-checked")[0]


def test_a_part_can_be_accepted_while_the_rest_is_checked(project):
    project.notice(project.IMPLIED, "## Deutsch", GERMAN, "## Records")
    assert project.check(".").exit_code == 2
    entry = '[[unchecked]]\npath = "privacy.md"\nparts = ["Deutsch"]\nreason = "translated"'
    project.write("gdprscan.toml", entry)
    outcome = project.check(".")
    assert outcome.exit_code == 1
    assert "Deutsch is accepted" in outcome.remarks("not-checked")[0]


def test_paths_under_two_configurations_are_refused(project):
    for folder in "ab":
        project.notice(name=f"{folder}/privacy.md")
        project.write(f"{folder}/gdprscan.toml", "")
    assert "--config" in project.run("check", "a", "b").stderr
    assert project.check("a", "b", "--config", "a/gdprscan.toml").exit_code == 0
