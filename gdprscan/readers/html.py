"""HTML pages and templates: everything that a visitor can read, but for menus."""

import re
from html import unescape
from html.parser import HTMLParser

from gdprscan.errors import UnreadableError
from gdprscan.markers import is_finished
from gdprscan.readers.flow import MAYBE_MENU, MENU, Flow
from gdprscan.readers.masking import TEMPLATE_TAG, blank, hide_template_tags
from gdprscan.readers.text import parse as parse_text

_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
_UNREAD = frozenset("script style svg select datalist iframe canvas video audio".split())
_MENU_ROLES = frozenset(["navigation", "menu", "menubar"])
_MENU_NAME = re.compile(r"(?<![a-z])(?:nav(?:bar|igation)?|menu|breadcrumbs?|footer|skip)(?![a-z])")
_ENTITY = re.compile(r"&(?:#\d{1,8}|#[xX][\da-fA-F]{1,8}|[A-Za-z]\w{1,31});?")
_NEEDS_SCRIPT = re.compile(r"javascript|\bloading\b|\bbrowser\b.*\bsupported", re.I)
_EMPTY_APP = re.compile(
    r"""<(?:div|main)\s[^<>]*?\bid=["']?(?:root|app|__next|__nuxt|___gatsby)["'\s][^<>]*>\s*</"""
    r"|<app-root[^<>]*>\s*</",
    re.I,
)


def parse(text: str, flow: Flow) -> None:
    shown = hide_template_tags(text, flow)
    # Quotes and angle brackets inside a template tag are no HTML.
    markup = TEMPLATE_TAG.sub(lambda tag: blank(tag[0]), text)
    HtmlReader(flow, whole_page=True).read(markup, 0, shown)
    flow.end_block()
    if re.search("<script", text, re.I) and _is_only_a_shell(text, flow):
        raise UnreadableError(
            "the page's text is put there by scripts; open it in a browser, "
            "then print it to PDF or save it as a complete web page"
        )


def _is_only_a_shell(text: str, flow: Flow) -> bool:
    prose = sum(
        len(block.text)
        for block in flow.blocks
        if (len(block.text) > 40 or (is_finished(block.text) and block.text.count(" ") > 1))
        and (len(block.text) > 300 or not _NEEDS_SCRIPT.search(block.text))
    )
    # Around an empty mount point, a few sentences are only the footer and the cookie banner.
    return not prose or (prose < 1000 and bool(_EMPTY_APP.search(text)))


class HtmlReader(HTMLParser):
    """Reads a page, or the pieces of HTML in another format, into a Flow."""

    def __init__(self, flow: Flow, whole_page: bool = False) -> None:
        super().__init__()
        self._flow = flow
        self._whole_page = whole_page
        # Whether a tag has closed since the last text, and whether another has then opened.
        self._closed = self._reopened = False

    def read(self, markup: str, source: int, shown: str | None = None) -> None:
        """Read `markup`, which stands at `source`. Words are taken from its twin, `shown`."""
        self.reset()
        self._shown, self._source = shown or markup, source
        self._lines = [0, *(match.end() for match in re.finditer("\n", markup))]
        self._unread: list[tuple[str, int]] = []
        # The parser would resolve entities and so lose count; _add resolves them instead.
        # It also fails on sections such as <![endif]>, which browsers take as comments.
        self.feed(markup.replace("&", "_").replace("<![", "<!_") + " ")
        if not self._whole_page:
            return
        if self._unread:
            tag, start = self._unread[0]
            self._flow.gap(start, f"<{tag}> is never closed and hides the rest; close it")
        elif markup[self._offset() :].count(" ") > 3:
            self._flow.gap(self._offset(), "a tag or comment is never closed; close it")

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNREAD:
            self._unread.append((tag, self._offset()))
        if self._unread:
            return
        flow = self._flow
        self._reopened = self._closed
        if tag == "button":
            flow.space()
        if tag in ("br", "hr") or _is_component(tag):
            flow.end_block()
        if tag not in _VOID:
            flow.open(self._name(tag), _menu(tag, dict(attrs)) if self._whole_page else 0)

    def handle_endtag(self, tag: str) -> None:
        if self._unread:
            if tag == self._unread[-1][0]:
                self._unread.pop()
            return
        self._flow.close(self._name(tag))
        self._closed = True
        if tag == "button":
            self._flow.space()
        elif _is_component(tag):
            self._flow.end_block()

    def _name(self, tag: str) -> str:
        # Locale strings mark their headings with <title>.
        return "h2" if tag == "title" and not self._whole_page else tag

    def handle_data(self, data: str) -> None:
        if self._unread:
            return
        flow, start = self._flow, self._offset()
        text = self._shown[start : start + len(data)]
        # Only a style sheet parts <span>Close</span><span>Accept</span>.
        if self._reopened and text[:2].istitle() and text[1:2].islower():
            flow.space()
        self._closed = self._reopened = False
        if flow.inside("title") and not flow.title:
            flow.title = " ".join(unescape(text).split())
        elif flow.inside("pre") and "\n" in text:
            parse_text(_ENTITY.sub(_unescape_in_place, text), flow, self._source + start)
        elif not (flow.inside("sup") and text.strip("[] ").isdigit()):
            self._add(text, self._source + start)

    def _add(self, text: str, source: int) -> None:
        done = 0
        for entity in _ENTITY.finditer(text):
            self._flow.text(text[done : entity.start()], source + done)
            self._flow.text(unescape(entity[0]), source + entity.start())
            done = entity.end()
        self._flow.text(text[done:], source + done)

    def handle_comment(self, data: str) -> None:
        start = self._offset()
        if self._shown.startswith("<!--", start):
            end = start + 4 + len(data)
            text = self._shown[start + 4 : end]
            self._flow.comment(text, self._source + start, self._source + end + 3)


def _unescape_in_place(entity: re.Match[str]) -> str:
    return unescape(entity[0]).ljust(len(entity[0]), "\u2060")


def _is_component(tag: str) -> bool:
    return "-" in tag and not tag.endswith("link")


def _menu(tag: str, attrs: dict[str, str | None]) -> int:
    if tag == "nav" or attrs.get("role") in _MENU_ROLES:
        return MENU
    if tag in ("header", "footer", "aside"):
        return MAYBE_MENU
    names = f"{attrs.get('class')} {attrs.get('id')}".lower()
    return MAYBE_MENU if tag in ("div", "ul", "ol") and _MENU_NAME.search(names) else 0
