"""Hides markup from a parser by overwriting it in place, so that no offset moves."""

import re

from gdprscan.readers.flow import Flow

# BlockBuilder drops this character without leaving a word break.
NOTHING = "\u2060"

# No tag may hold its own opener, so that a run of unclosed ones takes linear time.
TEMPLATE_TAG = re.compile(
    r"\{%-?\s*comment\s*-?%\}(?P<liquid>(?:(?!\{%-?\s*comment).)*?)\{%-?\s*endcomment\s*-?%\}"
    r"|\{#(?![\w-]+\})(?P<jinja>(?:(?!\{#).)*?)#\}"
    r"|\{\{!--(?P<handlebars>(?:(?!\{\{!).)*?)--\}\}"
    r"|\{\{(?:!|-? ?/\*)(?P<mustache>(?:(?!\{\{).)*?)(?:\*/ ?-?)?\}\}"
    r"|<%#(?P<erb>(?:(?!<%).)*?)%>"
    r"|\{%(?:(?!\{%).)*?%\}|\{\{(?:(?!\{\{).)*?\}\}|<%(?:(?!<%).)*?%>|<\?(?:php|=)(?:(?!<\?).)*?\?>",
    re.S,
)
_VALUE = re.compile(r"\{\{(?![-~ ]*(?:[<%#/>^]|(?:if|else|end|range|with|define)\b))|<[%?]=")
_BRANCH = re.compile(r"\W+(?:else|elif|elsif|when|plural|(?:end)?block|endfor)\b")
_STRING = re.compile(r""""((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)'""", re.S)
_TRANSLATION = re.compile(r"\W+(?:trans|translate|_|gettext|__)[ (]")


def blank(text: str, filler: str = " ") -> str:
    """As many fillers as `text` has characters, but for its line ends."""
    return "\n".join(filler * len(line) for line in text.split("\n"))


def keep(markup: str, start: int, end: int) -> str:
    """`markup` with all but `markup[start:end]` hidden."""
    return blank(markup[:start], NOTHING) + markup[start:end] + blank(markup[end:], NOTHING)


def hide_template_tags(text: str, flow: Flow) -> str:
    """Hide Jinja, Django, Liquid, Handlebars, Go and ERB tags, and hand their comments to `flow`.

    A value such as `{{ company }}` stays, as it stands for a word, and so do quoted sentences.
    """

    def hide(match: re.Match[str]) -> str:
        tag = match[0]
        if match.lastgroup:
            flow.comment(match[match.lastgroup], *match.span())
        elif shown := _string_shown(tag):
            return keep(tag, *shown)
        elif _VALUE.match(tag):
            return tag
        before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        alone = before in "\n" and after in "\r\n"
        return blank(tag, " " if alone or _BRANCH.match(tag) else NOTHING)

    return TEMPLATE_TAG.sub(hide, text) if re.search(r"\{[{%#]|<[%?]", text) else text


def _string_shown(tag: str) -> tuple[int, int] | None:
    """The span of the quoted words that a tag puts on the page."""
    for string in _STRING.finditer(tag):
        group = string.lastindex or 0
        if _TRANSLATION.match(tag) or string[group].count(" ") >= 4:
            return string.span(group)
    return None
