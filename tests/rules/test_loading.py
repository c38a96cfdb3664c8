import pickle

import pytest

from gdprscan.errors import GdprscanError
from gdprscan.rules import load_rules

RULE = "message: m\nwhen:\n  phrase: sell\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (RULE + "severity: high", 4, "severity: Input should be 'error', 'warning' or 'note'"),
        (RULE + "  phrse: rent", 4, "did you mean phrase?"),
        (RULE + "  phrase: rent", 4, "phrase: it is given twice"),
        (RULE + "  any:\n    - phrase: a\n    - phrase:\n      - b\n      - (c", 8, "alternatives"),
        (RULE + "  not:\n    kind: contract", 5, "kind: Input should be 'privacy'"),
        (RULE + "  not:", 4, "not: it is empty"),
        (RULE + "  not: {}", 4, "the condition is empty"),
        (RULE + "  not: rent", 4, "expected `key: value` lines"),
        (RULE + "  heading: no", 4, "put it in quotes"),
        (RULE + "  is: can-withdrew", 4, "did you mean can-withdraw?"),
        (RULE + "  tokens:\n    - LOWER: a\n    - LEMMA: be", 6, "LEMMA is not available"),
        (RULE + "  tokens:\n    - LOWER: {REGEX: '('}", 5, "regular expression is broken"),
        (RULE + "  tokens:\n    - LOWER: two words", 5, "not one word"),
        (RULE + "  score: {implied: 7}", 4, "less than or equal to 1"),
        (RULE + "version: 2\nnovelty: 1", 4, "needs a newer gdprscan"),
        (RULE + "id: my rule", 4, "letters, digits and hyphens"),
        (RULE + "\tlabel: implied", 4, r"\tlabel"),
        (RULE + "why: a: b", 4, "not valid YAML"),
        (RULE + "why: !!python/object/apply:os.getcwd []", 4, "not valid YAML"),
        (RULE + "remedy: &loop\n  not: *loop", 5, "levels"),
        (RULE + "scope: clause\nremedy: {phrase: a}", 1, "`remedy` is for whole documents"),
        ("mesage: m\nwhen: {phrase: a}", 1, "did you mean message?"),
        ("when: {phrase: a}", 1, "message: it is missing"),
        ("message: m", 1, "needs `when`"),
        ("- message: m", 1, "a file holds one rule"),
        ("", 1, "a file holds one rule"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(rule_folder, text, line, cause):
    folder = rule_folder(text)
    with pytest.raises(GdprscanError) as raised:
        load_rules([folder])
    assert str(raised.value).startswith(f"{folder / 'mine.yaml'}:{line}: ")
    assert cause in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_save_them(tmp_path, encoding):
    text = RULE.replace(": m", ": The café’s data").replace("\n", "\r\n")
    (tmp_path / "mine.YML").write_bytes(text.encode(encoding))
    assert load_rules([tmp_path]).get("mine").message == "The café’s data"


def test_a_folder_without_rules_is_refused(tmp_path):
    with pytest.raises(GdprscanError, match="holds no rule"):
        load_rules([tmp_path])
    with pytest.raises(GdprscanError, match="is not a folder"):
        load_rules([tmp_path / "absent"])


def test_a_rule_replaces_the_shipped_one_of_its_id(rule_folder):
    shipped, changed = load_rules(), load_rules([rule_folder(RULE, "implied-consent")])
    assert changed.get("implied-consent").message == "m"
    assert len(changed.all) == len(shipped.all)
    assert changed.version != shipped.version


def test_one_folder_cannot_use_an_id_twice(rule_folder):
    rule_folder(RULE)
    with pytest.raises(GdprscanError, match=r"other.yaml:4: .*mine.yaml has the id mine too"):
        load_rules([rule_folder(RULE + "id: mine", "other")])


def test_a_folder_can_name_conditions(rule_folder):
    rule_folder("sold:\n  label: selling", "_conditions")
    rules = load_rules([rule_folder("message: m\nwhen:\n  not:\n    is: sold", "Early")])
    assert rules.labels_needed()["Early"] == {"selling"}


def test_settings_switch_rules():
    rules = load_rules([], {"implied-consent": "off", "missing-withdrawal-effect": "on"})
    assert "implied-consent" not in rules.labels_needed()
    assert rules.get("missing-withdrawal-effect") in rules.enabled
    assert rules.version != load_rules().version


@pytest.mark.parametrize(
    ("setting", "case"), [("error", "error"), ("warning", "note"), ("note", "note")]
)
def test_lowering_a_rule_does_not_raise_its_milder_cases(setting, case):
    rule = load_rules([], {"bundled-consent": setting}).get("bundled-consent")
    assert (rule.severity, rule.cases[0].severity) == (setting, case)


def test_a_wrong_setting_is_refused():
    with pytest.raises(GdprscanError, match="did you mean implied-consent"):
        load_rules([], {"implied-consnet": "off"})
    with pytest.raises(GdprscanError, match="not 'loud'"):
        load_rules([], {"implied-consent": "loud"})


def test_rules_survive_the_trip_to_a_worker():
    assert pickle.loads(pickle.dumps(load_rules())).version == load_rules().version
