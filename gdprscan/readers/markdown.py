"""Markdown and MDX, with front matter, tables, footnotes and the HTML inside them."""

import re
from typing import Any

import pyromark
from pyromark import Options

from gdprscan.errors import UnreadableError
from gdprscan.readers.flow import Flow
from gdprscan.readers.html import HtmlReader
from gdprscan.readers.masking import NOTHING, blank, hide_template_tags, keep
from gdprscan.readers.text import parse as parse_text

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_GFM
)
_TAGS = {
    "Paragraph": "p",
    "List": "ul",
    "Item": "li",
    "Strong": "b",
    "Table": "table",
    "TableHead": "tr",
    "TableRow": "tr",
    "TableCell": "td",
}
# The parser holds all its events in memory, up to a kilobyte for each character of markup.
_MOST_MARKUP = 1_000_000
_PROSE_FENCES = ("", "text", "txt", "plain", "plaintext", "markdown", "md")
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\r?\n(?=[\w\"'-]+ ?[:=]|#.*\n[\w-]+ ?[:=])"
    r"(?s:.*?)\n(?:\1|\.\.\.)[ \t]*\r?$",
    re.M,
)
_TITLE = re.compile(r"^title ?[:=] *(.+)", re.M)
# Heading anchors, the fences of admonitions, and link definitions used as comments.
_EXTENSIONS = re.compile(
    r"\{(?:#|: ?[.#])[\w .#-]+\}|^(?::{3,}\w*|!!! \w+)"
    r"|^\[(?://|comment)\]: (?:#|<>) [(\"'](?P<comment>.*)[)\"'][ \r]*$",
    re.M,
)
_MDX = re.compile(
    r"\{\s*/\*(?P<comment>(?:(?!/\*).)*?)\*/\s*\}"
    r"|^(?:import [^\n]*?[\"'{]|export (?:const|let|var|function|default|\{))"
    r"[^\n]*(?:\n(?!\r?\n)[^\n]*)*"
    r"|(?P<space>\{[\"'] [\"']\})"
    r"|(?P<tag></?>|</?[A-Z][\w.]*+(?:[^<>{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+>)",
    re.M | re.S,
)
_PROSE_PROPERTY = re.compile(r'(?<==")[^" ]+(?: [^" ]+){4,}(?=")')


def parse(text: str, flow: Flow) -> None:
    read_markup(hide_template_tags(_hide_front_matter(text, flow), flow), flow)


def parse_mdx(text: str, flow: Flow) -> None:
    def hide(match: re.Match[str]) -> str:
        if match.lastgroup == "comment":
            flow.comment(match["comment"], *match.span())
        if match.lastgroup == "tag" and (prose := _PROSE_PROPERTY.search(match[0])):
            return keep(match[0][:-1], *prose.span()) + " "
        start, end = match.span()
        ends_line = text[end : end + 1] in "\r\n"
        is_alone = ends_line and not text[text.rfind("\n", 0, start) + 1 : start].strip()
        return blank(match[0], " " if is_alone or match["space"] else NOTHING)

    read_markup(_MDX.sub(hide, _hide_front_matter(text, flow)), flow, indented_markup=True)


def _hide_front_matter(text: str, flow: Flow) -> str:
    if not (matter := _FRONT_MATTER.match(text)):
        return text
    if title := _TITLE.search(matter[0]):
        flow.title = title[1].strip().strip("\"'")
    return blank(matter[0]) + text[matter.end() :]


def read_markup(text: str, flow: Flow, source: int = 0, indented_markup: bool = False) -> None:
    """Read the Markdown `text`, which stands at offset `source`."""

    def hide(match: re.Match[str]) -> str:
        if match.lastgroup:
            flow.comment(match["comment"], source + match.start(), source + match.end())
        return blank(match[0])

    if re.search(r"\{[#:]|:::|!!! |\]: [#<]", text):
        text = _EXTENSIONS.sub(hide, text)
    if len(text) > _MOST_MARKUP and sum(map(text.count, "\n*_~[<>|`\\&")) > _MOST_MARKUP:
        raise UnreadableError(
            f"it is past the limit of {_MOST_MARKUP:,} characters of markup; split it into parts"
        )
    data = text.encode()
    html = HtmlReader(flow)
    # The parser counts bytes, and we count characters.
    byte, offset = 0, source
    images = 0
    # The lines of a code or HTML block, with their offsets.
    lines: list[tuple[str, int]] | None = None
    event: Any
    detail: Any
    for event, span in pyromark.events_with_range(text, options=_OPTIONS):
        if isinstance(event, str):
            flow.space() if event == "SoftBreak" else flow.end_block()
            continue
        [(kind, value)] = event.items()
        if kind not in ("Start", "End"):
            offset += len(data[byte : span["start"]].decode())
            byte = span["start"]
            if lines is not None:
                if span["end"] > byte:
                    lines.append((value, offset))
            elif kind == "Text" and not images:
                flow.text(value, offset)
            elif kind == "Code":
                flow.text(value, offset + (span["end"] - byte - len(value.encode())) // 2)
            elif kind == "InlineHtml":
                html.read(data[byte : span["end"]].decode(), offset)
            continue
        name, detail = (value, None) if isinstance(value, str) else next(iter(value.items()))
        if tag := _TAGS.get(name):
            flow.open(tag) if kind == "Start" else flow.close(tag)
        elif name == "Heading":
            flow.open(detail["level"].lower()) if kind == "Start" else flow.close(detail.lower())
        elif name == "Image":
            images += 1 if kind == "Start" else -1
        elif name in ("CodeBlock", "HtmlBlock") and kind == "Start":
            flow.end_block()
            lines, fence = [], detail
        elif name in ("CodeBlock", "HtmlBlock"):
            if lines:
                block, start = _in_place(lines), lines[0][1]
                if name == "HtmlBlock":
                    html.read(block, start)
                elif fence == "Indented" and indented_markup:
                    read_markup(_dedent_in_place(block), flow, start)
                elif fence == "Indented" or fence["Fenced"].lower() in _PROSE_FENCES:
                    parse_text(block, flow, start)
            flow.end_block()
            lines = None


def _in_place(lines: list[tuple[str, int]]) -> str:
    """Join lines, with spaces in place of the indents and quote marks between them."""
    parts, end = [], lines[0][1]
    for line, start in lines:
        parts.append(" " * (start - end) + line)
        end = start + len(line)
    return "".join(parts)


def _dedent_in_place(text: str) -> str:
    """MDX has no indented code. Each indent gives way to an invisible filler."""
    return re.sub(r"(?m)^[ \t]+(?=\S)", lambda indent: NOTHING * len(indent[0]), text)
