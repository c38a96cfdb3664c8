import pytest

from gdprscan.document import Location
from gdprscan.rules import load_rules
from gdprscan.rules.engine import Engine

LINES = (
    "# Shop notice",
    "## Selling",
    ("We sell data.", {"relies": 0.5}),
    ("We rent lists of cookies.", {"relies": 0.3}),
    "## Contact",
    "Write to ana@shop.example today.",
    "The FEE is €20.",
)


@pytest.mark.parametrize(
    ("condition", "clauses"),
    [
        ("{label: relies}", [2]),
        ("{label: [implied, relies]}", [2]),
        ("{score: {relies: 0.3}}", [2, 3]),
        ("{phrase: [sell, rent]}", [2, 3]),
        ("{phrase: we, not: {label: relies}}", [3]),
        ("{phrase: we, not: [{phrase: sell}, {phrase: rent}]}", []),
        ("{any: [{label: relies}, {phrase: fee}]}", [2, 6]),
        ("{all: [{phrase: we}, {phrase: lists}]}", [3]),
        ("{heading: selling}", [2, 3]),
        ("{role: heading}", [0, 1, 4]),
        ("{kind: terms, phrase: we}", []),
        ("{kind: [terms, privacy], phrase: we}", [2, 3]),
        ("{phrase: we, nearby: {phrase: write}}", [3]),
        ("{phrase: we, anywhere: {phrase: fee}}", [2, 3]),
        ("{phrase: we, anywhere: {phrase: refund}}", []),
        ("{tokens: [{LIKE_EMAIL: true}]}", [5]),
        ("{tokens: [{TEXT: Fee}, {lower: now, op: '?'}, {LOWER: is}, {IS_CURRENCY: true}]}", [6]),
        ("{tokens: [{LOWER: {IN: [SELL, rent]}}, {LOWER: {REGEX: ^LIST}}]}", [3]),
        ("{is: about-cookies}", [3]),
    ],
)
def test_conditions(own_findings, condition, clauses):
    found = own_findings(f"{{message: m, when: {condition}}}", *LINES)
    assert [finding.clause for finding in found] == clauses


def test_a_finding_holds_its_evidence(own_findings):
    rule = """
        message: m
        when:
          any:
            - {label: [relies, implied], phrase: we ... data}
            - {phrase: sell, kind: terms}
            - phrase: rent
          not: {phrase: never}
        highlight: lists
    """
    sold, rented = own_findings(rule, ("We sell data.", {"implied": 0.8}), "We rent lists.")
    assert (sold.label, sold.confidence, sold.highlights) == ("implied", 0.8, ((0, 2), (8, 12)))
    assert (rented.label, rented.confidence, rented.highlights) == (None, 1.0, ((3, 13),))
    assert (rented.text, rented.location.line) == ("We rent lists.", 2)


CASES = """
    message: general
    severity: note
    when: {phrase: sell}
    cases:
      - {when: {phrase: health}, severity: error, message: health}
      - {when: {phrase: data}, severity: warning}
"""


def test_the_first_case_that_holds_wins(own_findings):
    found = own_findings(CASES, "We sell hats.", "We sell health data.", "We sell data.", "Health.")
    assert [(finding.severity, finding.message) for finding in found] == [
        ("note", "general"),
        ("error", "health"),
        ("warning", "general"),
    ]


def test_a_document_rule_quotes_the_first_of_its_gravest_clauses(own_findings):
    rule = CASES + "    remedy: {phrase: object}"
    (finding,) = own_findings(rule, "We sell hats.", "We sell data.", "We sell more data.")
    assert (finding.scope, finding.clause, finding.severity) == ("document", 1, "warning")
    assert finding.fingerprint == own_findings(rule, "We sell shoes.")[0].fingerprint
    assert own_findings(rule, "We sell data.", "You may object.") == []


def test_a_document_rule_without_a_trigger_quotes_nothing(own_findings):
    (finding,) = own_findings("{message: m, remedy: {phrase: officer}}", "We sell hats.")
    assert (finding.text, finding.clause, finding.location) == ("", None, Location())


def test_terms_can_hold_the_remedy_for_a_notice(reading):
    engine = Engine(load_rules())
    terms = reading(("You can withdraw your consent.", "withdraw"), kind="terms")
    findings, satisfied = engine.run(terms)
    assert findings == ()
    assert "missing-withdrawal-right" in satisfied
    assert "missing-withdrawal-right" not in engine.run(reading("Hello.", kind="terms"))[1]


def test_findings_come_in_document_order(reading):
    terms = reading(
        ("One.", "conditional"), ("Two.", "barrier implied"), ("Three.", "blanket"), kind="terms"
    )
    findings, _ = Engine(load_rules()).run(terms)
    assert [finding.clause for finding in findings] == [0, 1, 1, 2]


def test_a_document_without_clauses_has_no_findings(shipped):
    assert shipped() == {}
