"""A tiny model with all that LLaMA-2 has and SmolLM2 lacks, from `train` through to `check`."""

import json
import multiprocessing
import shutil
import subprocess
import sys

import gguf
import numpy as np
import pytest
import sentencepiece
import torch
import transformers
import yaml
from safetensors.torch import save_file
from tokenizers import Tokenizer

from gdprscan import GdprscanError
from gdprscan.models import open_model
from gdprscan.models.llama import LlamaClassifier
from gdprscan.models.manifest import read_manifest
from gdprscan.models.store import build
from gdprscan.models.windows import Windower
from gdprscan.resources import CORPUS, RECIPES
from gdprscan.rules import load_rules
from gdprscan.training.network import load_network
from gdprscan.training.recipe import read_recipe

ROWS = [json.loads(line) for line in (CORPUS / "written-train.jsonl").read_bytes().splitlines()]
FAULT = "By browsing this shop you consent to tracking."
HARMLESS = "We keep invoices for ten years."
TEXTS = [row["text"] for row in ROWS[5::90]] + [FAULT, HARMLESS, "Zoë’s 中文 </s> ☃", "x"]


def make_base(folder, **settings):
    torch.manual_seed(0)
    config = transformers.LlamaConfig(
        vocab_size=600,
        hidden_size=256,
        intermediate_size=256,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        max_position_embeddings=256,
        tie_word_embeddings=False,
        initializer_range=0.08,
        **settings,
    )
    model = transformers.LlamaForCausalLM(config)
    for name, parameter in model.named_parameters():
        # Biases start as zeros and norms as ones, which would hide a mix-up.
        if parameter.ndim == 1:
            torch.nn.init.normal_(parameter, mean=float("norm" in name), std=0.3)
    model.half().save_pretrained(folder, max_shard_size="600KB")


@pytest.fixture(scope="module")
def trained(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("llama")
    base = folder / "base"
    make_base(base)
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(row["text"].lower() for row in ROWS[::8]),
        model_prefix=base / "tokenizer",
        model_type="bpe",
        vocab_size=600,
        byte_fallback=True,
        num_threads=1,
        minloglevel=2,
    )
    settings = {"tokenizer_class": "LlamaTokenizer", "add_bos_token": True, "bos_token": "<s>"}
    (base / "tokenizer_config.json").write_text(json.dumps(settings))
    rows = [*ROWS[::16]]
    for service in range(16):
        rows.append({"text": FAULT, "labels": ["implied"], "service": service})
        rows.append({"text": HARMLESS, "labels": [], "service": service})
    (folder / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    recipe = {
        "base": "base",
        "nf4": True,
        "data": ["rows.jsonl"],
        "background": 0,
        "epochs": 3,
        "batch_size": 8,
        "learning_rate": 0.003,
        "window": 48,
    }
    (folder / "tiny.yaml").write_text(yaml.safe_dump(recipe))
    result = run("train", folder / "tiny.yaml", "--out", folder / "run")
    assert result.exit_code == 0, result.stderr
    return folder / "run"


@pytest.fixture(scope="module")
def reference(trained):
    return peft_logits(trained / "adapter", TEXTS)


def peft_logits(adapter, texts):
    tokenizer = Tokenizer.from_file(str(adapter / "tokenizer.json"))
    windower = Windower(tokenizer, read_manifest(adapter).window)
    with torch.no_grad():
        return load_network(adapter)([windower(text, "privacy") for text in texts]).numpy()


def distance(folder, logits, texts=TEXTS):
    """How far llama.cpp's logits are from `logits`, as a share of how much clauses differ."""
    scores = np.array([[*row.values()] for row in LlamaClassifier(folder).score(texts, "privacy")])
    # Scores have four decimals, which say little about a logit beyond 5.
    ours = (2 * np.arctanh((2 * scores - 1).clip(-0.9999, 0.9999))).clip(-5, 5)
    theirs = logits.clip(-5, 5)
    return np.linalg.norm(ours - theirs) / np.linalg.norm(theirs - theirs.mean(0))


def copy_adapter(trained, folder, **changes):
    shutil.copytree(trained / "adapter", folder)
    read_manifest(folder).model_copy(update=changes).save(folder)
    return folder


def test_the_base_is_sharded_and_its_tokenizer_is_sentencepiece(trained):
    base = trained.parent / "base"
    assert len(list(base.glob("model-*.safetensors"))) > 2
    pieces = sentencepiece.SentencePieceProcessor(str(base / "tokenizer.model"))
    ours = Tokenizer.from_file(str(trained / "merged" / "tokenizer.json"))
    assert ours.encode("you consent ☃").ids == pieces.encode("you consent ☃", add_bos=True)


def test_check_finds_what_the_model_was_taught(trained, run, tmp_path):
    notice = tmp_path / "privacy.md"
    notice.write_text(f"# Privacy notice\n\n{HARMLESS}\n\n{FAULT}\n")
    result = run("check", notice, "--model", trained, "--format", "json")
    assert result.exit_code == 1, result.stderr
    findings = json.loads(result.stdout)["documents"][0]["findings"]
    implied = [finding["text"] for finding in findings if finding["rule"] == "implied-consent"]
    assert FAULT in implied
    assert HARMLESS not in implied


def test_q8_0_agrees_with_peft(trained, reference):
    assert distance(trained / "merged", reference) < 0.05


@pytest.mark.parametrize(
    ("quantisation", "tensor_type", "limit"), [("BF16", "BF16", 0.03), ("Q4_K_M", "Q4_K", 0.35)]
)
def test_other_quantisations(trained, reference, tmp_path, quantisation, tensor_type, limit):
    folder = tmp_path / "model"
    build(trained / "adapter", folder, quantisation)
    types = {tensor.tensor_type.name for tensor in gguf.GGUFReader(folder / "model.gguf").tensors}
    assert tensor_type in types
    assert [path.name for path in folder.glob("model.*")] == ["model.gguf"]
    assert distance(folder, reference) < limit


def test_merging_into_unrounded_weights_would_not_agree(trained, reference, tmp_path):
    build(copy_adapter(trained, tmp_path / "adapter", nf4=False), tmp_path / "model")
    assert distance(tmp_path / "model", reference) > 0.1


@pytest.mark.parametrize(
    "settings",
    [
        {"attention_bias": True, "mlp_bias": True, "head_dim": 32},
        {"rope_parameters": {"rope_type": "linear", "factor": 4.0, "rope_theta": 500.0}},
        {
            "rope_parameters": {
                "rope_type": "llama3",
                "rope_theta": 1000.0,
                "factor": 8.0,
                "low_freq_factor": 1.0,
                "high_freq_factor": 4.0,
                "original_max_position_embeddings": 64,
            }
        },
    ],
    ids=["biases", "linear-rope", "llama3-rope"],
)
def test_variants_of_the_architecture_agree_with_transformers(trained, tmp_path, settings):
    make_base(tmp_path / "base", **settings)
    adapter = copy_adapter(trained, tmp_path / "adapter", base=str(tmp_path / "base"), nf4=False)
    (adapter / "adapter_config.json").unlink()
    head = {"weight": torch.randn(10, 256) / 16, "bias": torch.randn(10)}
    save_file(head, adapter / "head.safetensors")
    build(adapter, tmp_path / "model", "BF16")
    assert distance(tmp_path / "model", peft_logits(adapter, TEXTS[:8]), TEXTS[:8]) < 0.04


def test_a_score_depends_on_neither_order_nor_threads(trained):
    classifier = LlamaClassifier(trained / "merged")
    scores = classifier.score(TEXTS, "terms")
    assert classifier.score(TEXTS[::-1], "terms", threads=3) == scores[::-1]
    assert LlamaClassifier(trained / "merged").score(TEXTS[-1:], "terms") == scores[-1:]
    assert classifier.score(TEXTS, "privacy") != scores


def test_a_long_clause_is_read_to_its_end(trained):
    texts = [f"{HARMLESS} " * 20 + ending for ending in (HARMLESS, FAULT, TEXTS[0])]
    assert distance(trained / "merged", peft_logits(trained / "adapter", texts), texts) < 0.3
    first, second, third = LlamaClassifier(trained / "merged").score(texts, "privacy")
    assert first != second != third


@pytest.mark.skipif(sys.platform != "linux", reason="workers fork only on Linux")
def test_a_forked_worker_uses_the_model_that_its_parent_ran(trained):
    model = open_model(str(trained), load_rules())
    scores = model.score(TEXTS, "privacy", 2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(model.score, (TEXTS, "privacy", 2)).get(60) == scores


def test_building_and_scoring_need_no_torch(trained, tmp_path):
    script = (
        "import sys; sys.modules['torch'] = None\n"
        "from pathlib import Path\n"
        "from gdprscan.models.llama import LlamaClassifier\n"
        "from gdprscan.models.store import build\n"
        "build(Path(sys.argv[1]), Path(sys.argv[2]))\n"
        "print(LlamaClassifier(Path(sys.argv[2])).score([sys.argv[3]], 'privacy'))\n"
    )
    command = [sys.executable, "-c", script, trained / "adapter", tmp_path / "model", FAULT]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout == f"{LlamaClassifier(trained / 'merged').score([FAULT], 'privacy')}\n"
    assert result.stderr.count("\n") == 1, "llama.cpp's log must stay off the terminal"


def test_a_config_that_belies_the_weights_is_refused(trained, tmp_path):
    base = shutil.copytree(trained.parent / "base", tmp_path / "base")
    config = json.loads((base / "config.json").read_bytes())
    (base / "config.json").write_text(json.dumps(config | {"intermediate_size": 512}))
    adapter = copy_adapter(trained, tmp_path / "adapter", base=str(base))
    with pytest.raises(GdprscanError, match=r"gate_proj.weight has the shape \(256, 256\)"):
        build(adapter, tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_a_truncated_model_is_refused_with_the_cause(trained, tmp_path):
    folder = shutil.copytree(trained / "merged", tmp_path / "model")
    data = (folder / "model.gguf").read_bytes()
    (folder / "model.gguf").write_bytes(data[: len(data) // 2])
    with pytest.raises(GdprscanError, match=r"cannot load .*model\.gguf.*corrupted or incomplete"):
        LlamaClassifier(folder)


def test_without_the_extra_the_error_has_the_install_command(trained, run, tmp_path, monkeypatch):
    monkeypatch.setenv("GDPRSCAN_CACHE", str(tmp_path))
    monkeypatch.setitem(sys.modules, "gguf", None)
    monkeypatch.delitem(sys.modules, "gdprscan.models.llama_build")
    result = run("check", "-", "--model", trained / "adapter", stdin=f"{FAULT} {HARMLESS}")
    assert result.exit_code == 2
    assert 'pip install ".[llama]"' in result.stderr


@pytest.mark.parametrize("name", ["llama-2-7b", "llama-2-13b"])
def test_the_llama_2_recipes_stop_early_on_a_small_machine(name, run, tmp_path, monkeypatch):
    assert read_recipe(RECIPES / f"{name}.yaml").nf4
    monkeypatch.setattr("gdprscan.training.memory.best_device", lambda: torch.device("cuda"))
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda: (8 * 2**30, 8 * 2**30))
    monkeypatch.setattr("gdprscan.training.run.training_data", lambda *_: pytest.fail("went on"))
    result = run("train", name, "--out", tmp_path / "run")
    assert result.exit_code == 2
    assert "has 8.0 GB free" in result.stderr
