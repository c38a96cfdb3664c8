import re
from pathlib import Path

import pytest

from gdprscan.rules import load_rules
from gdprscan.rules.examples import failed_examples
from gdprscan.rules.manual import markdown

DOCS = Path(__file__).parents[2] / "docs"
FAULT_RULES = {
    "implied": "implied-consent",
    "default_on": "default-on-consent",
    "blanket": "blanket-consent",
    "changes": "consent-to-changes",
    "bundled": "bundled-consent",
    "conditional": "conditional-consent",
    "barrier": "withdrawal-barrier",
}
RELIES = ("Larkspur Ltd uses your location to suggest shops, with your consent.", "relies")


@pytest.mark.parametrize(("label", "rule"), FAULT_RULES.items())
def test_a_fault_rule_fires_when_its_label_does(shipped, label, rule):
    assert set(shipped(("Some words.", {label: 0.5}), kind="terms")) == {rule}
    assert shipped(("Some words.", {label: 0.49}), kind="terms") == {}


@pytest.mark.parametrize(
    ("label", "text", "severity"),
    [
        ("implied", "Using the shop means you accept our Cookies Policy.", "warning"),
        ("implied", "Using the shop means you accept cookies, as this policy says.", "error"),
        ("blanket", "You consent to analytics, research and marketing.", "warning"),
        ("bundled", "You accept the Privacy Notice, which is part of these Terms.", "error"),
        ("barrier", "If you withdraw, we may not be able to serve you.", "warning"),
        ("barrier", "To withdraw, ask each partner separately.", "warning"),
        ("barrier", "To withdraw, send us a letter.", "error"),
        ("barrier", "To withdraw the consent given on our paper form, send a letter.", "note"),
    ],
)
def test_wording_sets_the_severity(shipped, label, text, severity):
    assert shipped((text, label), kind="terms")[FAULT_RULES[label]] == severity


@pytest.mark.parametrize("rule", load_rules().all, ids=lambda rule: rule.id)
def test_every_rule_has_a_full_entry(rule):
    assert all((rule.articles, rule.sources, rule.why, rule.advice, rule.wording))
    assert rule.fires and rule.passes


@pytest.mark.parametrize(
    ("rest", "fires"),
    [
        ([("You can withdraw your consent at any time.", "withdraw")], False),
        (["You may take back your permission."], False),
        (["You can change your mind at any time."], False),
        ([("## Withdrawing consent", "withdraw"), "You can do so at any time."], False),
        ([], True),
        ([("## Withdrawing consent", "withdraw")], True),
        ([("Withdrawal does not affect earlier processing.", "withdraw")], True),
        ([("We keep it until you withdraw your consent.", "withdraw")], True),
        (["You cannot withdraw your consent at any time."], True),
        (["You have the right to object and the right to erasure."], True),
        (["You may withdraw your funds at any time."], True),
    ],
)
def test_what_counts_as_the_right_to_withdraw(shipped, rest, fires):
    assert shipped(RELIES, *rest).get("missing-withdrawal-right") == ("error" if fires else None)


def test_omissions_are_not_looked_for_in_terms(shipped):
    lines = (
        ("We rely on your consent.", "relies"),
        "Elsewhere.",
        "Too.",
        "We set advertising cookies.",
    )
    assert shipped(*lines, kind="terms") == {}
    assert {"missing-withdrawal-right", "tracking-without-consent"} <= set(shipped(*lines))


def test_invalid_consent_is_no_opt_in_for_tracking(shipped):
    claim = ("By browsing you consent to our cookies.", "implied")
    assert "tracking-without-consent" in shipped("We set advertising cookies.", claim)


def test_the_manual_is_current():
    current = (DOCS / "rules.md").read_text(encoding="utf-8") == markdown()
    assert current, "run: python -m gdprscan.rules.manual > docs/rules.md"


def test_the_rules_in_the_guide_work(rule_folder):
    from gdprscan.scanner import Scanner

    guide = (DOCS / "writing-rules.md").read_text(encoding="utf-8")
    texts = re.findall(r"```yaml\n(.*?)```", guide, re.DOTALL)
    folder = [rule_folder(text, f"guide-{number}") for number, text in enumerate(texts)][-1]
    scanner = Scanner(rules=[folder])
    for number in range(len(texts)):
        rule = scanner.rules.get(f"guide-{number}")
        assert list(failed_examples(rule, scanner.rules.paths[rule.id], scanner)) == []
