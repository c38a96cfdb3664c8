import json
import shutil

import pytest

from gdprscan import Scanner, Source
from gdprscan.errors import GdprscanError
from gdprscan.labelled.examples import Example
from gdprscan.models.manifest import read_manifest
from gdprscan.rules import load_rules


@pytest.fixture(scope="module")
def trained(tmp_path_factory, old_bert, write_recipe, run):
    folder = tmp_path_factory.mktemp("trained")
    result = run("train", write_recipe(folder, old_bert).name, cwd=folder)
    assert result.exit_code == 0, result.stderr
    return folder / "runs" / "tiny"


def assert_int8_matches_peft(out, rows):
    from gdprscan.bench.checks import torch_scorer

    model, reference = Scanner(out, apply_rules=False).model, torch_scorer(str(out / "adapter"))
    for row in rows[::7]:
        [scores] = model.score([row["text"]], "privacy")
        assert list(scores.values()) == pytest.approx(reference(Example(**row)), abs=0.05)


def test_a_base_with_only_pickled_weights_and_a_word_list_learns(trained):
    scanner = Scanner(trained, apply_rules=False)
    text = "By using the shop you consent to adverts. The shop does not need adverts to work."
    assert [found.labels for found in scanner.check_text(text).statements] == [("implied",)]


def test_the_merged_model_scores_as_peft_does(trained, rows):
    assert_int8_matches_peft(trained, rows)


def test_the_merged_folder_needs_neither_base_nor_cache(trained, tmp_path, run, monkeypatch):
    carried = shutil.copytree(trained / "merged", tmp_path / "carried")
    read_manifest(carried).model_copy(update={"base": "/gone"}).save(carried)
    monkeypatch.setenv("GDPRSCAN_CACHE", str(tmp_path / "cache"))
    needing = load_rules([], {}).labels_needed()
    off = [rule for rule, labels in needing.items() if labels - {"implied", "bundled"}]
    (tmp_path / "gdprscan.toml").write_text("[rules]\n" + "".join(f'{r} = "off"\n' for r in off))
    (tmp_path / "privacy.txt").write_text("By using the app you consent to tracking.")
    result = run("check", "privacy.txt", "--model", carried, cwd=tmp_path)
    assert result.exit_code == 1, result.stderr
    assert "implied-consent" in result.stdout
    assert not (tmp_path / "cache").exists()


def test_check_refuses_a_model_that_lacks_a_label(trained):
    with pytest.raises(GdprscanError, match=r"needs the label '\w+'.* only implied, bundled"):
        Scanner(trained)


def test_a_fault_at_the_end_of_a_clause_longer_than_the_window_is_found(trained):
    text = (
        "the forum does not need cookies to work " * 12 + "by using the app you consent to adverts"
    )
    scanner = Scanner(trained, apply_rules=False)
    short, long = scanner.model.score([text[:200], text], "privacy")
    assert long["implied"] > short["implied"]


def test_the_card_says_how_the_model_was_made(trained, old_bert):
    card = (trained / "adapter" / "README.md").read_text()
    assert "`gdprscan train tiny.yaml`" in card
    assert "| Seed | 1 |" in card
    assert str(old_bert) in card


def test_bench_scores_own_labels_with_an_own_model(trained, tmp_path, run):
    data, figures = trained.parent.parent / "rows.jsonl", tmp_path / "figures.json"
    assert run("bench", "--model", trained, "--data", data, "-o", figures).exit_code == 0
    [row] = json.loads(figures.read_text())["rows"]
    implied = row["sets"]["rows.jsonl"]["headline"]["implied"]
    assert implied["positives"] == 30
    assert implied["f1"]["value"] > 0.9


def test_an_interrupted_run_resumes_to_the_same_weights(
    trained, tmp_path, old_bert, write_recipe, run, monkeypatch
):
    from gdprscan.training import loop, trainer

    recipe, save, saved = write_recipe(tmp_path, old_bert), loop._save, []

    def save_then_interrupt(*arguments):
        save(*arguments)
        saved.append(True)
        if len(saved) == 10:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(loop, "_save", save_then_interrupt)
    # The graph depends only on the base, and exporting it is the slow part.
    monkeypatch.setattr(
        trainer, "export_graph", lambda *a: shutil.copy(trained / "adapter" / "graph.onnx", a[-1])
    )
    assert run("train", recipe, "--out", tmp_path / "out").exit_code == 130
    resumed = run("train", recipe, "--out", tmp_path / "out")
    assert "Resuming" in resumed.stderr
    weights = read_manifest(tmp_path / "out" / "adapter").weights_sha256
    assert weights == read_manifest(trained / "adapter").weights_sha256

    changed = run("train", write_recipe(tmp_path, old_bert, seed=2), "--out", tmp_path / "out")
    assert changed.exit_code == 2
    assert "belongs to another recipe" in changed.stderr


def test_the_studys_recipe_on_roberta_answers_for_each_article(
    tmp_path, roberta, write_recipe, run, rows
):
    lora = {"r": 8, "alpha": 16, "dropout": 0.1, "modules": ["query", "value"]}
    recipe = write_recipe(tmp_path, roberta, target="articles", lora=lora)
    assert run("train", recipe, "--out", tmp_path / "out").exit_code == 0
    assert_int8_matches_peft(tmp_path / "out", rows)
    source = Source("-", b"By accepting the terms of the app you agree to cookies.", "privacy")
    assert Scanner(tmp_path / "out", apply_rules=False).read(source).labels(0) == ("article_7",)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"epoch": 3}, "unknown key 'epoch'; did you mean 'epochs'?"),
        ({"version": 2}, "upgrade"),
        ({"epochs": 0}, "epochs: Input should be greater than 0"),
        ({"data": ["gone.csv"]}, "gone.csv: No such file"),
        ({"target": "labels"}, "no training row has the label 'default_on'"),
        ({"window": 500}, "reads 64 tokens at most"),
        ({"lora": {"modules": ["q_proj"]}}, "lora.modules does not fit"),
        ({"base": "./nowhere"}, "does not exist"),
        ({"memory_gb": 100_000}, "needs about 100000 GB"),
    ],
)
def test_a_mistake_in_a_recipe_is_named(tmp_path, old_bert, write_recipe, run, changes, message):
    result = run("train", write_recipe(tmp_path, **{"base": old_bert} | changes), cwd=tmp_path)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_folder_that_train_did_not_make_is_left_alone(tmp_path, old_bert, write_recipe, run):
    (tmp_path / "adapter").mkdir()
    (tmp_path / "adapter" / "notes.txt").write_text("mine")
    assert run("train", write_recipe(tmp_path, old_bert), "--out", tmp_path).exit_code == 2
    assert (tmp_path / "adapter" / "notes.txt").read_text() == "mine"
