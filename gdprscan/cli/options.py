"""The options that `check`, `diff` and `baseline` share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from gdprscan import document, results

_OUTPUT, _GATE, _SCAN = "Output", "What fails", "How to check"

Paths = Annotated[
    list[Path],
    Argument(metavar="PATH", help="Files or folders; - is standard input.", readable=False),
]
Format = Annotated[
    Literal["text", "json", "sarif", "github", "gitlab", "junit"],
    Option("--format", help="What to write to standard output.", rich_help_panel=_OUTPUT),
]
Outputs = Annotated[
    list[Path] | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Also write a report: .html .json .sarif .xml .md .pdf or .docx. Repeatable.",
        rich_help_panel=_OUTPUT,
    ),
]
FailOn = Annotated[
    results.FailOn | None,
    Option(help="The lowest severity that fails.", show_default="warning", rich_help_panel=_GATE),
]
Since = Annotated[
    str | None,
    Option(
        metavar="REF",
        help="Fail only on what came in after this git ref. REF... means where HEAD left it.",
        rich_help_panel=_GATE,
    ),
]
PreCommit = Annotated[
    bool,
    Option(
        "--pre-commit",
        help="Run as a hook: fail only on what the commit brings in.",
        rich_help_panel=_GATE,
    ),
]
Baseline = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        help="The findings recorded as known.",
        show_default="the nearest gdprscan-baseline.json",
        rich_help_panel=_GATE,
    ),
]
NoBaseline = Annotated[
    bool, Option("--no-baseline", help="Use no baseline.", rich_help_panel=_GATE)
]
Config = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        help="The configuration.",
        show_default="the nearest gdprscan.toml or pyproject.toml",
        rich_help_panel=_SCAN,
    ),
]
Kind = Annotated[
    document.Kind | None,
    Option(help="What the documents are.", show_default="detected", rich_help_panel=_SCAN),
]
Model = Annotated[
    str | None,
    Option(
        metavar="NAME|DIR",
        help="encoder, llama, or a model's folder.",
        show_default="encoder",
        rich_help_panel=_SCAN,
    ),
]
Rules = Annotated[
    list[Path] | None,
    Option(metavar="DIR", help="A folder of your own rules. Repeatable.", rich_help_panel=_SCAN),
]
Jobs = Annotated[
    int | None,
    Option(
        min=1,
        metavar="N",
        help="How many processes to use.",
        show_default="to suit the machine",
        rich_help_panel=_SCAN,
    ),
]
