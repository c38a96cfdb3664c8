import pytest

COMMENT = "<!-- gdprscan-ignore implied-consent: agreed with counsel -->"


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("privacy.md", "{fault}\n\n{comment}\n{fault}\n\n{fault}"),
        ("privacy.md", "{fault}\n\n{fault} {comment}\n\n{fault}"),
        ("privacy.md", "- {fault}\n- {fault} {comment}\n- {fault}"),
        ("privacy.md", "- {fault}\n- {comment} {fault}\n- {fault}"),
        ("privacy.md", "- {fault}\n  {comment}\n- {fault}\n- {fault}"),
        ("privacy.md", "| A | B | C |\n|-|-|-|\n| {fault} | {comment} {fault} | {fault} |"),
        ("privacy.md", "| A | B | C |\n|-|-|-|\n| {fault} | **{fault}** {comment} | {fault} |"),
        ("privacy.html", "<p>{fault}</p>{comment}<p class='x'>{fault}</p><p>{fault}</p>"),
        ("privacy.html", "<ul><li>{fault}<li>\n{fault}\n{comment}\n</li><li>{fault}</ul>"),
        ("privacy.html", "<table><tr><td>{fault}<td>{comment}{fault}<td>{fault}</table>"),
    ],
)
def test_a_comment_covers_its_own_block_or_the_next(project, name, layout):
    project.write(name, layout.format(fault=project.IMPLIED, comment=COMMENT))
    outcome = project.check(name)
    assert outcome.states() == ["new", "suppressed", "new"]
    assert outcome.findings()[1]["reason"] == "agreed with counsel"


def test_a_comment_does_not_reach_past_the_next_block(project):
    project.notice(COMMENT, "We are based in Leeds.", project.IMPLIED)
    outcome = project.check(".")
    assert outcome.states() == ["new"]
    assert "nothing here breaks it" in outcome.remarks("unused-suppression")[0]


@pytest.mark.parametrize(
    ("comment", "cause"),
    [
        ("<!-- gdprscan-ignore implied-consent -->", "needs a rule and a reason"),
        ("<!-- gdprscan-ignore: agreed -->", "needs a rule and a reason"),
        ("<!-- gdprscan-ignore implied-concent: agreed -->", "did you mean implied-consent"),
    ],
)
def test_a_faulty_comment_suppresses_nothing(project, comment, cause):
    project.notice(comment, project.IMPLIED)
    outcome = project.check(".")
    assert (outcome.exit_code, outcome.states()) == (1, ["new"])
    assert cause in outcome.remarks("unused-suppression")[0]


def test_a_comment_anywhere_covers_a_rule_about_the_whole_document(project):
    project.notice(
        "<!-- gdprscan-ignore missing-withdrawal-right: in the app -->", withdrawal=False
    )
    assert project.check(".").states("missing-withdrawal-right") == ["suppressed"]


def test_an_entry_covers_the_clause_that_it_quotes(project):
    project.notice(project.IMPLIED, project.IMPLIED.replace("marketing", "advertising"))
    project.notice(project.IMPLIED, name="shop/privacy.md")
    project.write(
        "gdprscan.toml",
        """
        [[suppress]]
        path = "privacy.md"
        rule = "implied-consent"
        text = "data for Marketing"
        reason = "agreed"

        [[suppress]]
        path = "privacy.md"
        rule = "consent-to-changes"
        reason = "agreed"
        """,
    )
    outcome = project.check(".")
    assert outcome.states() == ["suppressed", "new", "new"]
    (unused,) = outcome.remarks("unused-suppression")
    assert "consent-to-changes" in unused
    assert project.check("shop").remarks("unused-suppression") == []
