"""Measures what the product promises besides accuracy: faithful highlights, screen and builds."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from gdprscan.bench.plan import Plan
from gdprscan.bench.trials import FAULT_RULES, Sentences
from gdprscan.document import Source, Span
from gdprscan.errors import GdprscanError, needs_extra
from gdprscan.highlights import WORD
from gdprscan.labelled.corpus import written_examples
from gdprscan.labelled.documents import gather, read_index
from gdprscan.labelled.examples import Example, jsonl_rows
from gdprscan.labels import FAULTS
from gdprscan.models.manifest import TOKENIZER, read_manifest
from gdprscan.models.store import find_model
from gdprscan.resources import CORPUS
from gdprscan.scanner import Scanner


@dataclass(frozen=True)
class Measurement:
    what: str
    # None where it could not be measured; `detail` then says why.
    value: float | None
    unit: str = ""
    goal: str = ""
    detail: str = ""


Check = Callable[[Plan], Iterator[Measurement]]


def faithfulness(plan: Plan) -> Iterator[Measurement]:
    scanner, dice = Scanner(plan.model, jobs=None), random.Random(0)
    classifier = scanner.model.classifier()
    drops, shares = [], []
    for row in (row for row in plan.sentences if row.labels & set(FAULTS)):
        for finding in scanner.check_text(row.text, kind=row.kind).findings:
            if finding.rule not in FAULT_RULES or finding.label is None:
                continue
            words = [match.span() for match in WORD.finditer(finding.text)]
            marked = [w for w in words if any(a < w[1] and w[0] < b for a, b in finding.highlights)]
            choices = [[], marked, *(dice.sample(words, len(marked)) for _ in range(2))]
            texts = [_without(finding.text, choice) for choice in choices]
            whole, *cut = (
                s[finding.label] for s in classifier.score(texts, row.kind, scanner.jobs)
            )
            drops.append((whole - cut[0], whole - np.mean(cut[1:])))
            shares.append(len(marked) / len(words))
    if not drops:
        raise GdprscanError("the model made no finding to explain")
    highlighted, at_random = np.mean(drops, 0)
    yield Measurement(
        "Fall in score without the highlighted words, against as many random words",
        float(highlighted / at_random) if at_random > 0 else None,
        "x",
        "at least 3x",
        f"{highlighted:.2f} against {at_random:.2f} over {len(drops)} findings; "
        f"{np.mean(shares):.0%} of their words are highlighted",
    )


def _without(text: str, words: Sequence[Span]) -> str:
    for start, end in sorted(words, reverse=True):
        text = text[:start] + text[end:]
    return " ".join(text.split())


def screen(plan: Plan) -> Iterator[Measurement]:
    screened = Scanner(plan.model, keep_text=True, jobs=None)
    if screened.model.screen is None:
        raise GdprscanError("the model runs without the screen")
    alone = Scanner(plan.model, screen=False, jobs=None)
    sets = {"written clauses": Sentences("", written_examples("test")).sources()}
    if plan.full:
        sets["real documents"] = plan.test_documents
    for name, sources in sets.items():
        started = time.perf_counter()
        expected = list(alone.scan_all(sources))
        seconds = time.perf_counter() - started
        found = kept = passed = 0
        for whole, result in zip(expected, screened.scan_all(sources), strict=True):
            found += len(whole.statements)
            kept += len(result.statements)
            passed += sum(map(bool, result.reading.scores)) if result.reading else 0
        clauses = sum(result.clauses for result in expected)
        yield Measurement(
            f"Faults and good signs that the screen keeps, in {name}",
            100 * kept / found,
            "%",
            "at least 99.5%",
            f"{kept} of {found}; it passes {passed / clauses:.1%} of {clauses:,} clauses. "
            f"Without it: {clauses / seconds:,.0f} clauses a second",
        )


def parity(name: str, plan: Plan) -> Iterator[Measurement]:
    """Compares the built model with its adapter under transformers, one clause at a time."""
    adapter = find_model(name)
    manifest = read_manifest(adapter)
    scanner = Scanner(name, screen=False, apply_rules=False, jobs=None)
    reference = torch_scorer(name)
    classifier = scanner.model.classifier()
    thresholds = list(manifest.thresholds.values())
    same, seconds = 0, np.zeros(2)
    for kind in dict.fromkeys(row.kind for row in plan.sentences):
        rows = [row for row in plan.sentences if row.kind == kind]
        times = [time.perf_counter()]
        ours = [
            list(s.values()) for s in classifier.score([r.text for r in rows], kind, scanner.jobs)
        ]
        times.append(time.perf_counter())
        theirs = [reference(row) for row in rows]
        seconds += np.diff([*times, time.perf_counter()])
        same += ((np.array(ours) >= thresholds) == (np.array(theirs) >= thresholds)).all(1).sum()
    count = len(plan.sentences)
    is_llama = manifest.family == "llama"
    runtime = "llama.cpp" if is_llama else "int8"
    yield Measurement(
        f"Sentences where {runtime} and transformers make all the same decisions",
        100 * float(same) / count,
        "%",
        "at least 99%" if is_llama else "at least 99.5%",
        f"{same:,} of {count:,}, on {manifest.base}",
    )
    ours_ms, theirs_ms = seconds * 1000 / count
    yield Measurement(
        f"Speed of {runtime} against transformers",
        theirs_ms / ours_ms,
        "x",
        "at least 3x" if is_llama else "",
        f"{ours_ms:.1f} against {theirs_ms:.1f} ms a clause, each on {scanner.jobs} cores",
    )


def torch_scorer(name: str) -> Callable[[Example], list[float]]:
    """The unmerged adapter under PEFT, as the study ran it."""
    with needs_extra("train", "the comparison with transformers"):
        import torch
        from tokenizers import Tokenizer

        from gdprscan.models.windows import Windower
        from gdprscan.training.network import load_network

    adapter = find_model(name)
    adapter = adapter.with_name("adapter") if adapter.name == "merged" else adapter
    network = load_network(adapter)
    windower = Windower(
        Tokenizer.from_file(str(adapter / TOKENIZER)), read_manifest(adapter).window
    )

    def score(row: Example) -> list[float]:
        with torch.inference_mode():
            return network([windower(row.text, row.kind)])[0].sigmoid().tolist()

    return score


def claudette(plan: Plan) -> Iterator[Measurement]:
    if plan.claudette is None:
        raise GdprscanError("it needs the CLAUDETTE sentences: pass --claudette FILE")
    try:
        texts = [row["text"] for _, row in jsonl_rows(plan.claudette) if "pinc2" in row["labels"]]
    except (KeyError, TypeError) as error:
        raise GdprscanError(f"each row of {plan.claudette} needs `text` and `labels`") from error
    if not texts:
        raise GdprscanError(f"{plan.claudette} has no sentence labelled pinc2")
    scanner = Scanner(plan.model)
    rules = [{f.rule for f in scanner.check_text(text, kind="terms").findings} for text in texts]
    found = sum(bool(fired & FAULT_RULES.keys()) for fired in rules)
    bundled = sum("bundled-consent" in fired for fired in rules)
    yield Measurement(
        "Recall on the sentences that the CLAUDETTE researchers labelled pinc2",
        100 * found / len(texts),
        "%",
        detail=f"{found} of {len(texts)} get a fault's finding, {bundled} of them bundled-consent",
    )


def notices(plan: Plan) -> Iterator[Measurement]:
    """The document-level rules, on model-labelled notices that they were not tuned on."""
    rows = [row for _, row in jsonl_rows(CORPUS / "notices.jsonl") if row["split"] != "tune"]
    entries = {entry.document: entry for entry in read_index("train")}
    sources: list[Source] = gather([entries[row["document"]] for row in rows], plan.documents)
    scanner = Scanner(plan.model, jobs=None)
    gating = [r.id for r in scanner.rules.enabled if r.scope == "document" and r.severity != "note"]
    fired, right, due, caught = (Counter[str]() for _ in range(4))
    for row, result in zip(rows, scanner.scan_all(sources), strict=True):
        failing = {f.rule for f in result.findings if f.fails("warning")} & {
            *row.get("rules", gating)
        }
        fired.update(failing)
        right.update(failing & {*row["missing"]})
        if row["split"] == "test":
            due.update(row["missing"])
            caught.update({f.rule for f in result.findings} & {*row["missing"]})
    for rule in gating:
        yield Measurement(
            f"Precision of {rule} where it fails the gate",
            100 * right[rule] / fired[rule] if fired[rule] else None,
            "%",
            "at least 90%",
            f"{right[rule]} of {fired[rule]} right; it reports {caught[rule]} of the "
            f"{due[rule]} cases in the notices that were read whole",
        )
