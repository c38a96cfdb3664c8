"""The string values of JSON and YAML locale files. Each may hold HTML or Markdown."""

import json
import re

from gdprscan.document import Anchor, Block
from gdprscan.errors import UnreadableError
from gdprscan.readers.blocks import relocate
from gdprscan.readers.flow import Flow
from gdprscan.readers.markdown import read_markup
from gdprscan.readers.masking import NOTHING
from gdprscan.readers.mending import mend

_JSON_STRING = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*+:)?')
_YAML_PREFIX = re.compile(r"(?:[&!]\S*\s+)*(?:[|>][-+\d]*(?P<header>.*)|[\"'])?")
_YAML_COMMENT = re.compile(r"(?<!\S)#([^\r\n]*)")
_DEEPEST = 100
# What stands in the file for each stretch of a string's visible characters, by kind of quote.
_UNITS = {
    '"': re.compile(
        r"(?P<plain>[^\s\\]+)|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|(?P<space>\\[\snrtfvNLP_])"
        r"|\\(?P<code>u.{4}|x..|U.{8})|\\."
    ),
    "'": re.compile(r"(?P<plain>[^\s']+)|''"),
    "": re.compile(r"(?P<plain>\S+)"),
}
_SPACES = re.compile(r"\s*")
# react-i18next numbers its tags, as in <1>terms</1>.
_NUMBERED_TAG = re.compile(r"</?\d+ ?/?>")
_SURROGATE = re.compile("[\ud800-\udfff]")


def parse_json(text: str, flow: Flow) -> None:
    try:
        json.loads(text, strict=False, parse_int=str)
    except json.JSONDecodeError as error:
        raise UnreadableError(f"it is not valid JSON: line {error.lineno}: {error.msg}") from error
    except RecursionError as error:
        raise UnreadableError("its values are nested too deeply") from error
    key = ""
    for string in _JSON_STRING.finditer(text):
        value = json.loads(string[1], strict=False)
        if not string[2]:
            _read_string(
                value, _anchors(text, string.start() + 1, string.end(1) - 1, '"', value), key, flow
            )
        key = value if string[2] else ""


def parse_yaml(text: str, flow: Flow) -> None:
    import yaml

    # For each open collection, how many nodes it has had; None for a sequence.
    counts: list[int | None] = [None]
    key, done = "", 0
    try:
        for event in yaml.parse(text, Loader=yaml.CSafeLoader):
            count = counts[-1]
            if isinstance(event, yaml.NodeEvent) and count is not None:
                counts[-1] = count + 1
            if isinstance(event, yaml.CollectionStartEvent):
                counts.append(0 if isinstance(event, yaml.MappingStartEvent) else None)
                if len(counts) > _DEEPEST:
                    raise UnreadableError("its values are nested too deeply")
            elif isinstance(event, yaml.CollectionEndEvent):
                counts.pop()
            elif isinstance(event, yaml.ScalarEvent) and event.value:
                assert event.start_mark and event.end_mark
                prefix = _YAML_PREFIX.match(text, event.start_mark.index, event.end_mark.index)
                assert prefix
                _read_comments(text, done, prefix.end(), flow)
                done = event.end_mark.index
                is_key = count is not None and count % 2 == 0
                if not is_key:
                    quote = event.style if event.style in ("'", '"') else ""
                    anchors = _anchors(text, prefix.end(), done - len(quote), quote, event.value)
                    _read_string(event.value, anchors, key if count else "", flow)
                key = event.value if is_key else ""
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UnreadableError(f"it is not valid YAML: line {line}: {error.problem}") from error
    except yaml.YAMLError as error:
        raise UnreadableError(f"it is not valid YAML: {str(error).splitlines()[0]}") from error
    _read_comments(text, done, len(text), flow)


def _read_comments(text: str, start: int, end: int, flow: Flow) -> None:
    for comment in _YAML_COMMENT.finditer(text, start, end):
        flow.comment(comment[1], *comment.span())


def _anchors(text: str, start: int, end: int, quote: str, value: str) -> list[Anchor]:
    """Place `value` in the file, where it is spelt `text[start:end]` with escapes and folds."""
    anchors = [Anchor(0, start)]
    if text[start:end] == value:
        return anchors
    offset = 0
    for unit in _UNITS[quote].finditer(text, start, end):
        kind = unit.lastgroup
        if kind == "space" or (kind == "code" and chr(int(unit["code"][1:], 16)).isspace()):
            continue
        spaces = _SPACES.match(value, offset)
        offset = spaces.end() if spaces else offset
        if anchors[-1].source - anchors[-1].offset != unit.start() - offset:
            anchors.append(Anchor(offset, unit.start()))
        offset += len(unit[0]) if kind == "plain" else 1
    return anchors


def _read_string(value: str, anchors: list[Anchor], key: str, flow: Flow) -> None:
    value = _NUMBERED_TAG.sub(lambda tag: NOTHING * len(tag[0]), _SURROGATE.sub("\ufffd", value))
    inner = Flow(value)
    is_title = key.lower().endswith(("title", "heading")) and value.count(" ") < 12
    read_markup(value, inner)
    inner.end_block()
    for block in mend(inner.blocks):
        if is_title and block.role == "paragraph":
            block = Block(block.text, "heading", block.anchors, 2)
        flow.blocks.append(relocate(block, anchors))
    whole = Block(value, "paragraph", tuple(anchors))
    for comment in inner.comments:
        start, end = comment.location.start or 0, comment.location.end or 1
        flow.comment(comment.text, whole.trace(start).source, whole.trace(end - 1).source + 1)
