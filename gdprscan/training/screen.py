"""Distils the screen from a trained encoder. `models.screen` runs what this writes."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import save
from tokenizers import Tokenizer
from torch.nn.functional import binary_cross_entropy_with_logits

from gdprscan.console import say, with_progress
from gdprscan.document import KINDS
from gdprscan.errors import GdprscanError
from gdprscan.labelled.examples import Example
from gdprscan.labels import LABELS
from gdprscan.models.base import fetch_base
from gdprscan.models.manifest import TOKENIZER, read_manifest
from gdprscan.models.screen import GAP, SCREEN_WEIGHTS, Pieces
from gdprscan.models.store import find_model
from gdprscan.models.weights import MergedWeights
from gdprscan.scanner import Scanner
from gdprscan.training.adapter import save_card
from gdprscan.training.loop import batches_by_length
from gdprscan.training.recipe import ScreenRecipe
from gdprscan.training.tuning import held_back, truth_table

_COMPONENTS, _WIDTH, _FILTERS, _HIDDEN = 256, 64, 192, 96
# How many sentences that the teacher never saw join each epoch as negatives.
_BACKGROUND = 15_000
# Blanking words at random keeps any one of them from being the only clue.
_BLANKED = 0.1


class _Student(torch.nn.Module):
    """Its word vectors are a learnt view of the teacher's, so unseen synonyms still land close."""

    def __init__(self, vectors: torch.Tensor) -> None:
        super().__init__()
        self.vectors = vectors
        self.view = torch.nn.Linear(vectors.shape[1], _WIDTH, bias=False)
        self.filters = torch.nn.Linear(3 * _WIDTH, _FILTERS)
        self.hidden = torch.nn.Linear(_FILTERS, _HIDDEN, bias=False)
        self.kind = torch.nn.Embedding.from_pretrained(
            torch.zeros(len(KINDS), _HIDDEN), freeze=False
        )
        self.output = torch.nn.Linear(_HIDDEN, len(LABELS))

    def forward(self, rows: Sequence[list[int]], kinds: torch.Tensor) -> torch.Tensor:
        width = max(map(len, rows))
        ids = torch.tensor([row + [GAP] * (width - len(row)) for row in rows])
        if self.training:
            ids[torch.rand(ids.shape) < _BLANKED] = GAP
        distinct, places = ids.unique(return_inverse=True)
        vectors = torch.nn.functional.embedding(places, self.view(self.vectors[distinct]))
        triples = torch.cat((vectors[:, :-2], vectors[:, 1:-1], vectors[:, 2:]), 2)
        features = self.filters(triples).max(1).values.relu()
        features = torch.nn.functional.dropout(features, 0.2, self.training)
        return self.output((self.hidden(features) + self.kind(kinds)).relu())


def train_screen(
    recipe: ScreenRecipe, labelled: list[Example], others: list[Example], out: Path, command: str
) -> Path:
    teacher = find_model(recipe.teacher)
    manifest = read_manifest(teacher)
    if manifest.family != "encoder" or tuple(manifest.thresholds) != LABELS:
        raise GdprscanError("the screen's teacher must be an encoder with our ten labels")
    tokenizer = Tokenizer.from_file(str(teacher / TOKENIZER))
    base = MergedWeights(fetch_base(manifest.base, manifest.revision), teacher)
    torch.manual_seed(recipe.seed)
    vectors = _principal_components(torch.tensor(base["embeddings.word_embeddings.weight"]))
    examples = labelled + others
    rows = list(map(Pieces(tokenizer), (example.text for example in examples)))
    kinds = torch.tensor([KINDS.index(example.kind) for example in examples])
    tuning = np.array([held_back(example, recipe.tuning_share) for example in examples])
    targets = truth_table(examples, LABELS).astype(np.float32)
    known = np.arange(len(examples)) < len(labelled)

    def learn(epochs: int) -> tuple[_Student, NDArray[np.float32]]:
        student = _fit(
            _Student(vectors), rows, kinds, targets, known & ~tuning, ~known & ~tuning, epochs
        )
        return student, _logits(student, rows, kinds)

    # A first screen, from the labels alone, picks the sentences that are worth the teacher's time.
    _, logits = learn(2)
    unlabelled = np.flatnonzero(~known)
    known[unlabelled[np.argsort(-logits[unlabelled])[: recipe.candidates]]] = True
    asked = np.flatnonzero(known)
    scores = np.zeros_like(targets)
    scores[asked] = _ask(recipe.teacher, [examples[i] for i in asked])
    targets = np.maximum(targets, scores)
    student, logits = learn(recipe.epochs)

    found = tuning & (scores >= list(manifest.thresholds.values())).any(1)
    if not found.any():
        raise GdprscanError("the teacher labels nothing in the tuning split; add rows to `data`")
    real = np.array([bool(example.service) for example in examples])
    threshold = min(
        np.quantile(logits[found & source], 1 - recipe.recall, method="lower")
        for source in (real, ~real)
        if (found & source).any()
    )
    out.mkdir(parents=True, exist_ok=True)
    weights = {name: w for name, w in student.state_dict().items() if name != "view.weight"}
    weights["embedding.weight"] = student.view(vectors).detach()
    weights["threshold"] = torch.tensor([threshold])
    (out / SCREEN_WEIGHTS).write_bytes(save({name: w.half() for name, w in weights.items()}))
    tokenizer.save(str(out / TOKENIZER), pretty=False)
    facts = {
        "asked": len(asked),
        "found": found.sum(),
        "passed": (logits >= threshold)[tuning].mean(),
    }
    say(f"The screen passes {facts['passed']:.1%} of the tuning split's sentences.")
    save_card("screen-card.md.j2", recipe, out, command=command, teacher=manifest, **facts)
    return out


def _principal_components(embeddings: torch.Tensor) -> torch.Tensor:
    centred = torch.nn.functional.normalize(embeddings - embeddings.mean(0))
    axes = torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -_COMPONENTS:]
    vectors = centred @ axes
    vectors[GAP] = 0
    return vectors / vectors.std()


def _ask(teacher: str, examples: Sequence[Example]) -> NDArray[np.float32]:
    scanner = Scanner(teacher, screen=False, jobs=torch.get_num_threads())
    scores = np.zeros((len(examples), len(LABELS)), np.float32)
    chunks = [
        (
            kind,
            [i for i in range(start, min(start + 500, len(examples))) if examples[i].kind == kind],
        )
        for start in range(0, len(examples), 500)
        for kind in KINDS
    ]
    for kind, chunk in with_progress(chunks, len(chunks), "Asking the teacher"):
        answers = scanner.model.score([examples[i].text for i in chunk], kind, scanner.jobs)
        for index, answer in zip(chunk, answers, strict=True):
            scores[index] = list(answer.values())
    return scores


def _fit(
    student: _Student,
    rows: Sequence[list[int]],
    kinds: torch.Tensor,
    targets: NDArray[np.float32],
    always: NDArray[np.bool_],
    sometimes: NDArray[np.bool_],
    epochs: int,
) -> _Student:
    optimiser = torch.optim.AdamW(student.parameters(), weight_decay=0.05, fused=True)
    for epoch in with_progress(range(epochs), epochs, "Training the screen"):
        drawn = torch.rand(len(rows)).numpy() * sometimes.sum() < _BACKGROUND
        chosen = np.flatnonzero(always | (sometimes & drawn))
        shuffled = chosen[torch.randperm(len(chosen))].tolist()
        batches = batches_by_length(shuffled, [len(row) for row in rows], 64)
        for step, index in enumerate(torch.randperm(len(batches)).tolist()):
            batch = batches[index]
            optimiser.param_groups[0]["lr"] = 3e-3 * (1 - (epoch + step / len(batches)) / epochs)
            logits = student([rows[i] for i in batch], kinds[batch])
            # Missing a find costs far more than passing a dull sentence.
            binary_cross_entropy_with_logits(
                logits, torch.from_numpy(targets[batch]), pos_weight=torch.tensor(4.0)
            ).backward()
            optimiser.step()
            optimiser.zero_grad()
    return student.eval()


@torch.no_grad()
def _logits(
    student: _Student, rows: Sequence[list[int]], kinds: torch.Tensor
) -> NDArray[np.float32]:
    logits = np.zeros(len(rows), np.float32)
    for batch in batches_by_length(range(len(rows)), [len(row) for row in rows], 128):
        logits[batch] = student([rows[i] for i in batch], kinds[batch]).amax(1).numpy()
    return logits
