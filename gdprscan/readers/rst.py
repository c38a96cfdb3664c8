"""reStructuredText. With its directives and inline markup hidden, it reads as plain text.

docutils gives no columns, and only rough lines, so it cannot say where a clause stands.
"""

import re

from gdprscan.readers.flow import Flow
from gdprscan.readers.lines import split_lines
from gdprscan.readers.masking import NOTHING, blank, keep
from gdprscan.readers.text import read_lines

_NOT_PROSE = (
    "code|code-block|sourcecode|literalinclude|include|image|toctree|contents|meta|index|math"
    "|highlight|sectnum|role|default-role"
)
# The lines indented under the ".." that opens a construct.
_BODY = r"(?:\n(?:[ \t\r]*+\n)*+(?P=indent)[ \t]++.*+)*+"
_OPTIONS = r"(?:\n[ \t]++:[\w-]++:(?!`).*+)*+"
_EXPLICIT = re.compile(
    r"^(?P<indent>[ \t]*+)\.\.(?=\s)[ \t]*+(?:"
    rf"(?:(?:{_NOT_PROSE}) ?::|_.*:|\|.*\| (?!replace::)).*+{_BODY}"
    rf"|(?:raw|figure|only|container|class|rst-class) ?::.*+{_OPTIONS}"
    rf"|(?:(?:\|[^|\n]++\| )?[\w:-]+? ?::|\[[\w#*-]++\])(?=\s)(?P<argument>.*+){_OPTIONS}"
    rf"|(?P<comment>.*+{_BODY}))",
    re.M,
)
_INLINE = re.compile(
    r"\\(?P<escaped>\S)|\\ |\s?\[(?:\d+|#\w*|\*)\]_|</?[a-z][a-z\d]*(?: [^<>]*=[^<>]*)?/?>"
    r"|``(?P<literal>[^`]++)``|`<(?P<address>[^`<>]++)>`_{1,2}"
    r"|(?::[\w:-]{1,40}:)?`(?P<text>[^`<\s](?:[^`<\s]|\s++(?!<))*+)(?:\s*+<[^`<>]*+>)?`_{0,2}"
    r"|(?<![\w*])\*\*(?P<strong>[^*\s][^*]*+)(?<![ \n])\*\*"
    r"|(?<![\w*])\*(?P<emphasis>[^*\s][^*]*+)(?<![ \n])\*"
    r"|(?<=[a-zA-Z]{2})__?(?![\w/])|(?<=\w:):(?=\r?$)",
    re.M,
)
_LINE_BLOCK = re.compile(r"^([ \t]*+)\|(?= [^|\n]*+$|\r?$)", re.M)


def parse(text: str, flow: Flow) -> None:
    def hide(match: re.Match[str]) -> str:
        if match["comment"] is not None:
            flow.comment(match["comment"], match.end("indent"), match.end())
        elif match["argument"]:
            start, end = (offset - match.start() for offset in match.span("argument"))
            return blank(match[0][:start]) + match["argument"] + blank(match[0][end:])
        return blank(match[0])

    text = _LINE_BLOCK.sub(r"\1 ", _EXPLICIT.sub(hide, text))
    read_lines(split_lines(_INLINE.sub(_hide_inline, text)), flow, wrapped=True)


def _hide_inline(match: re.Match[str]) -> str:
    if not match.lastgroup:
        return blank(match[0], NOTHING)
    shown = keep(match[0], *(offset - match.start() for offset in match.span(match.lastgroup)))
    is_verbatim = match.lastgroup in ("escaped", "literal", "address")
    return shown if is_verbatim else _INLINE.sub(_hide_inline, shown)
