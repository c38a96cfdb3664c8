"""The rows of the table: each is one model, measured through the scanner."""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from gdprscan.bench.baselines import Patterns, TfIdf
from gdprscan.bench.plan import Plan
from gdprscan.bench.scoring import Accuracy, Figure, Outcome, accuracy, curve, gate_precision
from gdprscan.errors import GdprscanError, needs_extra
from gdprscan.labelled.corpus import background, training_data
from gdprscan.labels import ARTICLE_LABELS, LABELS
from gdprscan.models import open_model
from gdprscan.models.manifest import read_manifest
from gdprscan.models.model import Model
from gdprscan.models.store import find_model
from gdprscan.resources import ADAPTERS
from gdprscan.rules import load_rules
from gdprscan.scanner import Scanner

STUDY = str(ADAPTERS / "baselines" / "study")
FROZEN = str(ADAPTERS / "baselines" / "frozen")
# A model, its base's name and how many parameters were trained.
Opened = tuple[Model, str | None, int]


@dataclass(frozen=True)
class Row:
    name: str
    title: str
    open: Callable[[Plan], Opened]
    sampled: bool = False


@dataclass(frozen=True)
class SetResult:
    # By article and by label. The headline leaves out the rows marked unsure.
    headline: dict[str, Accuracy]
    with_unsure: dict[str, Accuracy]
    gate_precision: Figure | None
    curves: dict[str, list[tuple[float, float]]]


@dataclass(frozen=True)
class RowResult:
    name: str
    title: str
    # Why the row has no figures.
    skipped: str | None = None
    base: str | None = None
    version: str | None = None
    trainable_parameters: int | None = None
    ms_a_clause: float | None = None
    memory_mb: float | None = None
    unusable_answers: int | None = None
    sets: dict[str, SetResult] = field(default_factory=dict)


def planned_rows(plan: Plan) -> Iterator[Row]:
    if plan.model == "encoder":
        yield Row("patterns", "Patterns alone", _patterns)
        yield Row("tfidf", "TF-IDF, linear model", _tfidf)
        if plan.full:
            yield Row("frozen", "Frozen encoder, trained head", partial(_trained, FROZEN))
            yield Row("study", "The study's LoRA recipe", partial(_trained, STUDY))
            yield Row("llama", "QLoRA (--model llama)", partial(_trained, "llama"))
    title = "The default model" if plan.model == "encoder" else plan.model
    yield Row("model", title, partial(_trained, plan.model))
    for name, few_shot in (("zero-shot", False), ("few-shot", True)):
        title = f"{name.capitalize()} prompting"
        if plan.gguf or (plan.full and not plan.endpoint):
            yield Row(name, title, partial(_prompted, few_shot), sampled=True)
        if plan.endpoint:
            yield Row(f"{name}-endpoint", f"{title}, endpoint", partial(_served, few_shot), True)


def measure(row: Row, plan: Plan) -> RowResult:
    """Run this in a process of its own, so that its peak memory is the row's."""
    is_remote = row.name.endswith("endpoint")
    clock = time.perf_counter if is_remote else time.process_time
    try:
        model, base, parameters = row.open(plan)
        has_our_labels = set(LABELS) <= model.thresholds.keys()
        scanner = Scanner(model, keep_text=True, apply_rules=has_our_labels)
        # Loading, and a prompt's shared prefix, are no part of a clause's time.
        model.classifier().score(["Hello."], "privacy")
        sets = {}
        for test_set in [plan.sampled_set()] if row.sampled else plan.test_sets():
            started = clock()
            outcomes = test_set.outcomes(scanner)
            sets[test_set.name] = _score(outcomes, model, has_our_labels)
        count = len(outcomes)
        if not row.sampled:
            texts = plan.timing_sample(200)
            count, started = len(texts), clock()
            model.classifier().score(texts, "privacy")
    except GdprscanError as error:
        return RowResult(row.name, row.title, skipped=str(error))
    return RowResult(
        row.name,
        row.title,
        base=base,
        version=model.version,
        trainable_parameters=parameters,
        ms_a_clause=(clock() - started) * 1000 / count,
        memory_mb=None if is_remote else _peak_memory_mb(),
        unusable_answers=getattr(model.classifier(), "unusable", None),
        sets=sets,
    )


def _score(outcomes: list[Outcome], model: Model, has_our_labels: bool) -> SetResult:
    articles = [a for a in ARTICLE_LABELS if has_our_labels or a in model.thresholds]
    targets = dict.fromkeys([*articles, *model.thresholds])
    sure = [outcome for outcome in outcomes if not outcome.unsure]
    return SetResult(
        {target: accuracy(sure, target) for target in targets},
        {target: accuracy(outcomes, target) for target in targets},
        gate_precision(outcomes),
        {article: curve(sure, article) for article in articles},
    )


def _peak_memory_mb() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def _patterns(plan: Plan) -> Opened:
    return Model("patterns", dict.fromkeys(LABELS, 0.5), Patterns), None, 0


def _tfidf(plan: Plan) -> Opened:
    names = ["real", "written"] if plan.full else ["written"]
    examples, unlabelled = training_data(names, (), plan.documents)
    fitted = TfIdf(examples + background(unlabelled, 20_000))
    return Model("tfidf", fitted.thresholds, lambda: fitted), None, fitted.parameters


def _trained(name: str, plan: Plan) -> Opened:
    manifest = read_manifest(find_model(name))
    return open_model(name, load_rules([], {})), manifest.base, manifest.trainable_parameters


def _prompted(few_shot: bool, plan: Plan) -> Opened:
    if plan.gguf is None:
        raise GdprscanError("it needs an instruct model: pass --gguf FILE or --endpoint URL")
    with needs_extra("llama", "a GGUF model"):
        from gdprscan.models.prompted import open_prompted

    return open_prompted(plan.gguf, load_rules([], {}), None, few_shot), plan.gguf.stem, 0


def _served(few_shot: bool, plan: Plan) -> Opened:
    from gdprscan.bench.endpoint import open_endpoint

    assert plan.endpoint
    model = open_endpoint(plan.endpoint, plan.endpoint_model, load_rules([], {}), None, few_shot)
    return model, plan.endpoint_model or "the server's default", 0
