import pytest

RULE = "missing-withdrawal-right"
TERMS = "# Terms of Service\n\nOrders are paid in advance.\n\n"
WITHDRAWAL = "You can withdraw your consent at any time in your account settings."


@pytest.fixture
def shop(project):
    project.notice(withdrawal=False)
    project.write("terms.md", TERMS + WITHDRAWAL)
    project.write("gdprscan.toml", '[sets]\nshop = ["privacy.md", "terms.md"]')
    project.commit()
    return project


def test_a_member_that_is_not_named_supplies_the_remedy(shop):
    outcome = shop.check("privacy.md")
    assert (outcome.exit_code, outcome.states(RULE)) == (0, [])
    assert [document["path"] for document in outcome.documents] == ["privacy.md"]
    shop.write("gdprscan.toml", "")
    assert shop.check("privacy.md").states(RULE) == ["new"]


def test_deleting_the_remedy_fails_though_the_notice_is_neither_named_nor_changed(shop):
    shop.write("terms.md", TERMS)
    for option in ("--since=HEAD", "--pre-commit"):
        outcome = shop.check("terms.md", option)
        assert (outcome.exit_code, outcome.states(RULE)) == (1, ["new"])


def test_deleting_the_member_that_held_it_fails_too(shop):
    shop.git("rm", "terms.md")
    assert shop.check("privacy.md").exit_code == 2
    shop.write("gdprscan.toml", "")
    assert shop.check("privacy.md", "--since=HEAD").states(RULE) == ["new"]


def test_a_remedy_that_the_set_always_lacked_is_known(shop):
    shop.write("terms.md", TERMS)
    shop.commit()
    shop.write("terms.md", TERMS + "Prices include tax.")
    assert shop.check("terms.md", "--since=HEAD").exit_code == 0
    assert shop.check(".", "--since=HEAD").states(RULE) == ["known"]


def test_a_clause_may_move_between_members_but_not_be_copied(shop):
    shop.notice(shop.CHANGES)
    shop.commit()
    shop.write("terms.md", TERMS + shop.CHANGES)
    assert shop.check(".", "--since=HEAD").states("consent-to-changes") == ["known", "new"]
    shop.notice()
    outcome = shop.check(".", "--since=HEAD")
    assert outcome.states("consent-to-changes") == ["known"]
    assert outcome.fixed("consent-to-changes") == []
