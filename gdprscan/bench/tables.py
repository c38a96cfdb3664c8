"""The results as tables of text, which the terminal and the HTML page both show."""

from collections.abc import Iterator
from dataclasses import dataclass

from gdprscan.bench.rows import RowResult, SetResult
from gdprscan.bench.run import Results
from gdprscan.bench.scoring import Accuracy, Figure

ARTICLES = {"article_4_11": "Art. 4(11)", "article_7": "Art. 7"}
# The study's published F1 for each article, and ms a clause.
PUBLISHED = {
    "Zero-shot prompting (GPT-4, Claude)": (0.68, 0.62, 1450),
    "Standard LegalBERT": (0.81, 0.79, 45),
    "LegalBERT with LoRA": (0.91, 0.88, 42),
    "LLaMA-2 7B with QLoRA": (0.89, 0.86, 320),
}


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


def tables(results: Results) -> Iterator[Table]:
    measured = [row for row in results.rows if not row.skipped]
    for name in dict.fromkeys(name for row in measured for name in row.sets):
        rows = [(row, row.sets[name]) for row in measured if name in row.sets]
        yield _by_article(name, rows)
        yield from (_by_label(name, row, result) for row, result in rows if row.name == "model")
    if measured:
        yield Table(
            "Cost",
            ["Model", "Base", "ms a clause", "Peak MB", "Trained parameters"],
            [_cost(row) for row in measured],
            f"On {results.machine}. Processor time of the model alone, without the screen.",
        )
        yield Table(
            "The study's published figures, from other data and hardware",
            ["Model", "F1 Art. 4(11)", "F1 Art. 7", "ms a clause"],
            [[title, *map(str, figures)] for title, figures in PUBLISHED.items()],
        )
    if skipped := [[row.title, row.skipped] for row in results.rows if row.skipped]:
        yield Table("Not run", ["Model", "Why"], skipped)
    if results.checks:
        yield Table(
            "Checks",
            ["What", "Measured", "Goal", "Detail"],
            [
                [c.what, "-" if c.value is None else f"{c.value:.2f}{c.unit}", c.goal, c.detail]
                for c in results.checks
            ],
        )


def _by_article(name: str, rows: list[tuple[RowResult, SetResult]]) -> Table:
    lines = []
    for row, result in rows:
        title, gate = row.title, _interval(result.gate_precision)
        if row.unusable_answers is not None:
            title += f" ({row.unusable_answers} unusable answers)"
        for article in result.curves:
            unsure = _number(result.with_unsure[article].f1)
            lines.append(
                [title, ARTICLES[article], *_cells(result.headline[article]), unsure, gate]
            )
            title = gate = ""
    return Table(
        f"Accuracy on {name}",
        ["Model", "Article", "Precision", "Recall", "F1", "F1 with unsure", "Gate precision"],
        lines,
        "Brackets hold 95% bootstrap intervals. Gate precision counts the unsure rows.",
    )


def _by_label(name: str, row: RowResult, result: SetResult) -> Table:
    return Table(
        f"{row.title} on {name}, by label",
        ["Label", "Sentences", "Precision", "Recall", "F1"],
        [
            [label, str(figures.positives), *_cells(figures)]
            for label, figures in result.headline.items()
            if label not in ARTICLES
        ],
    )


def _cost(row: RowResult) -> list[str]:
    memory = f"{row.memory_mb:,.0f}" if row.memory_mb else "-"
    return [
        row.title,
        row.base or "-",
        f"{row.ms_a_clause:,.2f}",
        memory,
        f"{row.trainable_parameters:,}",
    ]


def _cells(figures: Accuracy) -> list[str]:
    return [_number(figures.precision), _number(figures.recall), _interval(figures.f1)]


def _number(figure: Figure | None) -> str:
    return f"{figure.value:.3f}" if figure else "-"


def _interval(figure: Figure | None) -> str:
    return f"{figure.value:.3f} [{figure.low:.2f}, {figure.high:.2f}]" if figure else "-"
