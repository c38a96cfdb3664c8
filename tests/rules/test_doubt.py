import pytest

from gdprscan.gate.matching import entry_for, match
from gdprscan.rules import load_rules
from gdprscan.rules.engine import Engine

CLAUSE = "By staying you consent to our use of cookies."


@pytest.fixture
def found(reading):
    def found(score, **settings):
        rules = load_rules([], {"implied-consent": settings.get("setting", "on")})
        findings, _ = Engine(rules).run(reading((CLAUSE, {"implied": score})))
        return next(finding for finding in findings if finding.rule == "implied-consent")

    return found


def test_a_fault_that_the_model_doubts_is_a_note_that_says_so(found):
    assert (found(0.99).severity, found(0.7).severity) == ("error", "note")
    assert "not sure" in found(0.7).message


def test_a_configured_severity_covers_doubted_faults_unless_it_lowers_the_rule(found):
    assert found(0.7, setting="error").severity == "error"
    assert found(0.7, setting="warning").severity == "note"


def test_growing_surer_brings_in_nothing(found):
    assert match([entry_for(found(0.96))], [entry_for(found(0.94))], frozenset())[0].known
