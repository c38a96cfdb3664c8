"""Trains an adapter on labelled rows and writes its folder."""

import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from gdprscan.console import say
from gdprscan.errors import GdprscanError
from gdprscan.labelled.examples import Example
from gdprscan.models.base import fetch_base
from gdprscan.models.manifest import GRAPH, TOKENIZER, Manifest
from gdprscan.models.windows import Windower
from gdprscan.training.adapter import save_card, save_ranges, save_weights
from gdprscan.training.graph import export_graph
from gdprscan.training.loop import Rows, fit, predict
from gdprscan.training.network import best_device, load_tokenizer, new_network
from gdprscan.training.recipe import Recipe
from gdprscan.training.tuning import choose_threshold, f1, split, truth_table

UNSURE_WEIGHT = 0.5
CALIBRATION_ROWS = 100


def train_adapter(recipe: Recipe, examples: Sequence[Example], out: Path, command: str) -> Path:
    """Train, resuming from a checkpoint in `out` if there is one. Returns the adapter's folder."""
    labels = recipe.labels
    training, tuning = split(examples, recipe.tuning_share)
    tuning = [example for example in tuning if not example.unsure]
    _check_split(training, tuning, labels)
    device = best_device()
    base = fetch_base(recipe.base, recipe.revision)
    if not Path(recipe.base).is_dir():
        recipe = recipe.model_copy(update={"revision": base.name})
    torch.manual_seed(recipe.seed)
    network = new_network(recipe, base, device)
    windower = Windower(load_tokenizer(base), recipe.window)
    rows = Rows(
        [windower(example.text, example.kind) for example in training],
        torch.tensor(truth_table(training, labels), dtype=torch.float32),
        torch.tensor([UNSURE_WEIGHT if example.unsure else 1.0 for example in training]),
    )
    tuning_windows = [windower(example.text, example.kind) for example in tuning]
    truth = truth_table(tuning, labels)

    say(f"Training on {len(training):,} rows and tuning on {len(tuning):,}, on {device}.")
    fit(
        network,
        rows,
        recipe,
        out / "checkpoint.pt",
        _identify(recipe, training),
        lambda: f"tuning F1 {f1(predict(network, tuning_windows) >= 0.5, truth):.3f}",
    )

    scores = predict(network, tuning_windows)
    thresholds = {
        label: choose_threshold(scores[:, i], truth[:, i]) for i, label in enumerate(labels)
    }
    folder = out / "adapter"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    windower.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    if network.family == "encoder":
        export_graph(base, len(labels), recipe.window, folder / GRAPH)
        spread = rows.windows[:: max(len(training) // CALIBRATION_ROWS, 1)]
        save_ranges(network, [windows[0] for windows in spread], folder)
    manifest = Manifest(
        name=out.resolve().name,
        family=network.family,
        base=recipe.base,
        revision=recipe.revision,
        nf4=recipe.nf4,
        thresholds=thresholds,
        window=recipe.window,
        screen=recipe.screen,
        trainable_parameters=sum(p.numel() for p in network.trained_state().values()),
        parameters=network.body.num_parameters() + network.head.weight.numel() + len(labels),
        weights_sha256=save_weights(network, recipe, folder),
    )
    facts = {
        "command": command,
        "training_rows": len(training),
        "tuning_rows": len(tuning),
        "tuning": {
            label: {"positives": truth[:, i].sum(), "f1": f1(scores[:, i] >= t, truth[:, i])}
            for i, (label, t) in enumerate(thresholds.items())
        },
    }
    save_card("model-card.md.j2", recipe, folder, manifest=manifest, **facts)
    manifest.save(folder)
    return folder


def _check_split(training: list[Example], tuning: list[Example], labels: Sequence[str]) -> None:
    if not training or not tuning:
        raise GdprscanError(
            f"the split left {len(training)} rows to train on and {len(tuning)} to tune on. "
            "Add rows from more services, or change `tuning_share`."
        )
    if len(unseen := np.flatnonzero(~truth_table(training, labels).any(0))):
        raise GdprscanError(
            f"no training row has the label {labels[unseen[0]]!r}, so the model could never find "
            "it. Add such rows (`written` in `data` has every label of ours), or list only the "
            "labels that you have under `target`."
        )


def _identify(recipe: Recipe, examples: Sequence[Example]) -> str:
    rows = [(row.text, row.kind, sorted(row.labels), row.unsure) for row in examples]
    return hashlib.sha256(repr((recipe.model_dump(exclude={"data"}), rows)).encode()).hexdigest()
