import pytest

FAULT = ("By using the app you consent to tracking.", "implied")


@pytest.mark.parametrize(
    ("heading", "severity"),
    [
        ("California residents", "note"),
        ("7. YOUR CALIFORNIA PRIVACY RIGHTS", "note"),
        ("Notice to users in Brazil", "note"),
        ("Additional terms for Australia", "note"),
        ("U.S. state privacy notice", "note"),
        ("9.2 Canada", "note"),
        ("CCPA", "note"),
        ("Users outside the EEA", "note"),
        ("EU and California residents", "error"),
        ("Your rights under the GDPR and the CCPA", "error"),
        ("EEA and non-EEA users", "error"),
        ("Transfers to the United States", "error"),
        ("Users outside the United States", "error"),
        ("Non-US residents", "error"),
        ("Storage in Canada", "error"),
        ("How the New York Herald uses data", "error"),
        ("Contact us", "error"),
    ],
)
def test_headings(shipped, heading, severity):
    assert shipped("# Notice", f"## {heading}", FAULT)["implied-consent"] == severity


@pytest.mark.parametrize(
    ("opening", "severity"),
    [
        ("If you live in Canada,", "note"),
        ("If you are a resident of the State of Nevada,", "note"),
        ("For Japanese users:", "note"),
        ("If you reside outside the UK and the European Economic Area,", "note"),
        ("If you live outside Canada,", "error"),
        ("If you live outside the UK,", "error"),
        ("If you live in Canada or Germany,", "error"),
        ("If you live in Canada or any other country,", "error"),
        ("Even if you live in Canada,", "error"),
        ("We are based in California, and", "error"),
    ],
)
def test_openings(shipped, opening, severity):
    clause = (f"{opening} by using the app you consent to tracking.", "implied")
    assert shipped(clause)["implied-consent"] == severity


def test_the_section_ends_at_the_next_heading_of_its_rank(shipped):
    section = ("# Notice", "## California residents")
    assert shipped(*section, "### Cookies", FAULT)["implied-consent"] == "note"
    assert shipped(*section, "## Cookies", FAULT)["implied-consent"] == "error"


@pytest.mark.parametrize(
    "lines",
    [
        ("### Visitors from Europe", FAULT),
        ("### Changes to this notice", FAULT),
        (("If you are outside the United States, you consent to tracking.", "implied"),),
    ],
)
def test_what_is_plainly_for_everyone_escapes_the_section(shipped, lines):
    assert shipped("# Notice", "## California residents", *lines)["implied-consent"] == "error"


def test_a_title_confines_nothing(shipped):
    assert shipped("# California Privacy Notice", "## Cookies", FAULT)["implied-consent"] == "error"


def test_a_confined_clause_neither_triggers_nor_cures_a_document_rule(shipped):
    relies = ("We use your location with your consent.", "relies")
    withdraw = ("You can withdraw your consent.", "withdraw")
    assert "missing-withdrawal-right" not in shipped("## Canada", relies)
    assert "missing-withdrawal-right" in shipped(relies, "## Canada", withdraw)
    assert "missing-withdrawal-right" not in shipped(relies, "## Your rights", withdraw)
