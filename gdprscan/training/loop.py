"""The training loop: AdamW on binary cross-entropy, with checkpoints that resume exactly."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import binary_cross_entropy_with_logits

from gdprscan.console import say, with_progress
from gdprscan.errors import GdprscanError
from gdprscan.files import replacing
from gdprscan.models.windows import Window
from gdprscan.training.network import Network, mixed_precision
from gdprscan.training.recipe import Recipe

CHECKPOINT_SECONDS = 120
TOKENS_AT_ONCE = 1024
WARM_UP = 0.06
# A row is easy when the loss over all its labels is below this.
EASY_LOSS = 0.1


@dataclass(frozen=True)
class Rows:
    windows: Sequence[Sequence[Window]]
    targets: torch.Tensor
    weights: torch.Tensor


@dataclass
class Progress:
    # Identifies the recipe and the data, so that a checkpoint resumes only its own run.
    run: str
    # Each row's loss when it was last seen.
    losses: torch.Tensor
    epoch: int = 0
    batches: list[list[int]] = field(default_factory=list)
    done: int = 0


def fit(
    network: Network,
    rows: Rows,
    recipe: Recipe,
    checkpoint: Path,
    run: str,
    after_epoch: Callable[[], str],
) -> None:
    # Starting from each label's frequency spares the first steps from learning it.
    network.head.bias.data.copy_(rows.targets.mean(0).logit(eps=1e-3))
    parameters = [p for p in network.parameters() if p.requires_grad]
    groups = [
        {"params": [p for p in network.body.parameters() if p.requires_grad], "pace": 1},
        {"params": list(network.head.parameters()), "pace": recipe.head_pace},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=recipe.weight_decay, fused=True)
    progress = Progress(run, torch.full((len(rows.windows),), torch.inf))
    if checkpoint.exists():
        progress = _resume(checkpoint, network, optimiser, run)
    saved_at = time.monotonic()
    while progress.epoch < recipe.epochs:
        progress.batches = progress.batches or _plan_epoch(rows, recipe, progress)
        title = f"Epoch {progress.epoch + 1} of {recipe.epochs}"
        remaining = progress.batches[progress.done :]
        network.train()
        for batch in with_progress(remaining, len(remaining), title):
            torch.manual_seed(hash((recipe.seed, progress.epoch, progress.done)))
            elapsed = (progress.epoch + (progress.done + 1) / len(progress.batches)) / recipe.epochs
            rate = min(elapsed / WARM_UP, (1.02 - elapsed) / (1.02 - WARM_UP))
            for group in optimiser.param_groups:
                group["lr"] = recipe.learning_rate * group["pace"] * rate
            for part in _within_memory(batch, rows.windows):
                logits = _logits(network, [rows.windows[i] for i in part]).cpu()
                losses = binary_cross_entropy_with_logits(
                    logits, rows.targets[part], reduction="none"
                ).sum(1)
                # An easy row stands in for those that this epoch leaves out.
                share = torch.where(progress.losses[part] > EASY_LOSS, 1, recipe.repeat_easy)
                ((losses * rows.weights[part] / share).sum() / len(batch)).backward()
                progress.losses[part] = losses.detach()
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            progress.done += 1
            if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                _save(checkpoint, network, optimiser, progress)
                saved_at = time.monotonic()
        seen = sum(map(len, progress.batches))
        progress.epoch, progress.batches, progress.done = progress.epoch + 1, [], 0
        _save(checkpoint, network, optimiser, progress)
        say(f"{title}: {seen:,} rows, loss {progress.losses.mean():.3f}, {after_epoch()}")


@torch.no_grad()
def predict(network: Network, clauses: Sequence[Sequence[Window]]) -> NDArray[np.float32]:
    network.eval()
    scores = np.zeros((len(clauses), network.head.out_features), np.float32)
    for batch in batches_by_length(range(len(clauses)), _lengths(clauses), 16):
        scores[batch] = _logits(network, [clauses[i] for i in batch]).sigmoid().cpu().numpy()
    return scores


def _logits(network: Network, clauses: Sequence[Sequence[Window]]) -> torch.Tensor:
    with mixed_precision(network):
        return network(clauses)


def _plan_epoch(rows: Rows, recipe: Recipe, progress: Progress) -> list[list[int]]:
    random = np.random.default_rng([abs(recipe.seed), progress.epoch])
    hard = progress.losses.numpy() > EASY_LOSS
    chosen = random.permutation(
        np.flatnonzero(hard | (random.random(len(hard)) <= recipe.repeat_easy))
    )
    batches = batches_by_length(chosen.tolist(), _lengths(rows.windows), recipe.batch_size)
    return [batches[i] for i in random.permutation(len(batches))]


def batches_by_length(indices: Sequence[int], lengths: Sequence[int], size: int) -> list[list[int]]:
    """Rows of like length waste little time on padding."""
    ordered = sorted(indices, key=lengths.__getitem__)
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def _within_memory(batch: list[int], clauses: Sequence[Sequence[Window]]) -> list[list[int]]:
    """Splits a batch of long clauses, whose activations would otherwise take many gigabytes."""
    tokens = sum(len(window.ids) for i in batch for window in clauses[i])
    parts = min(ceil(tokens / TOKENS_AT_ONCE), len(batch))
    return [batch[start::parts] for start in range(parts)]


def _lengths(clauses: Sequence[Sequence[Window]]) -> list[int]:
    return [len(windows[0].ids) for windows in clauses]


def _save(path: Path, network: Network, optimiser: torch.optim.AdamW, progress: Progress) -> None:
    state = {
        "network": network.trained_state(),
        "optimiser": optimiser.state_dict(),
        "progress": vars(progress),
    }
    with replacing(path) as scratch, scratch.open("wb") as file:
        torch.save(state, file)


def _resume(path: Path, network: Network, optimiser: torch.optim.AdamW, run: str) -> Progress:
    state = torch.load(path, map_location="cpu", weights_only=True)
    progress = Progress(**state["progress"])
    if progress.run != run:
        raise GdprscanError(
            f"{path} belongs to another recipe or other data. Delete it, or choose another --out."
        )
    network.load_state_dict(state["network"], strict=False)
    optimiser.load_state_dict(state["optimiser"])
    say(f"Resuming from {path}: {progress.epoch} epochs and {progress.done} batches are done.")
    return progress
