import subprocess
import sys

RULE = """\
message: Brokers are mentioned.
kinds: terms
when:
  phrase: data broker*
fires:
  - We sell your profile to data brokers.
passes:
  - We keep your profile to ourselves.
"""


def test_list_shows_shipped_and_own_rules(run, tmp_path):
    (tmp_path / "brokers.yaml").write_text(RULE)
    listed = run("rules", "list", "--rules", str(tmp_path)).stdout
    severities = dict(line.split()[:2] for line in listed.splitlines())
    assert severities["implied-consent"] == "error"
    assert severities["missing-withdrawal-effect"] == "off"
    assert severities["brokers"] == "warning"


def test_list_follows_the_configuration(run, tmp_path):
    (tmp_path / "gdprscan.toml").write_text('[rules]\nimplied-consent = "off"\n')
    assert ["implied-consent", "off"] in [
        line.split()[:2] for line in run("rules", "list", cwd=tmp_path).stdout.splitlines()
    ]


def test_explain(run):
    result = run("rules", "explain", "withdrawal-barrier")
    assert result.exit_code == 0
    assert all(part in result.stdout for part in ("7(3)", "What to do", "Proximus"))


def test_explain_suggests_the_rule_that_was_meant(run):
    result = run("rules", "explain", "withdrawl-barrier")
    assert result.exit_code == 2
    assert "did you mean withdrawal-barrier" in result.stderr


def test_list_loads_neither_spacy_nor_the_model():
    command = [sys.executable, "-X", "importtime", "-m", "gdprscan", "rules", "list"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "yaml" in imported
    assert not imported & {"spacy", "onnxruntime", "numpy"}


def test_the_shipped_examples_hold(run):
    result = run("rules", "test")
    assert result.exit_code == 0, result.stdout


def test_each_example_that_misbehaves_is_named(run, tmp_path):
    path = tmp_path / "brokers.yaml"
    path.write_text(RULE)
    assert run("rules", "test", str(tmp_path)).stdout == "2 of 2 examples behave as stated.\n"
    path.write_text(RULE.replace("data broker*", "ourselves"))
    result = run("rules", "test", str(tmp_path))
    assert result.exit_code == 1
    assert f"{path}:6: brokers does not fire" in result.stdout
    assert f"{path}:8: brokers fires, but should not" in result.stdout


def test_nothing_to_test_is_no_pass(run, tmp_path):
    (tmp_path / "brokers.yaml").write_text(RULE.partition("fires")[0])
    result = run("rules", "test", str(tmp_path))
    assert result.exit_code == 2
    assert "has examples" in result.stderr
