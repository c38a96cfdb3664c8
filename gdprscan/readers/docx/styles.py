"""What a paragraph's own formatting, its style and its numbering say about its role."""

import re
from typing import NamedTuple

from gdprscan.readers.docx.package import Element, Package

_HEADING_STYLE = re.compile(r"heading ?([1-9])|title", re.IGNORECASE)
_OFF = ("0", "false", "off")


class Format(NamedTuple):
    heading: int = 0
    bold: bool = False
    numbering: str = "0"
    list_level: int = 0
    indent: int | None = None


class Marker(NamedTuple):
    numbered: bool
    indent: int
    level: int


class Styles:
    def __init__(self, package: Package) -> None:
        self._w = package.w
        self._styles = self._index(package, "styles", "style", "styleId")
        self._lists = self._index(package, "numbering", "num", "numId")
        self._patterns = self._index(package, "numbering", "abstractNum", "abstractNumId")
        self._resolved: dict[str | None, Format] = {None: Format()}
        self._levels: dict[tuple[str, int], tuple[bool, int] | None] = {}

    def of_paragraph(self, properties: Element | None) -> Format:
        return self._apply(self._of_style(self.value(properties, "pStyle")), properties)

    def is_bold(self, properties: Element | None, paragraph: Format) -> bool:
        if properties is None:
            return paragraph.bold
        if (own := self.switch(properties, "b")) is not None:
            return own
        return paragraph.bold or self._of_style(self.value(properties, "rStyle")).bold

    def marker(self, format_: Format) -> Marker | None:
        """The paragraph's bullet or number, if it shows one."""
        if format_.numbering == "0":
            return None
        key = format_.numbering, format_.list_level
        if key not in self._levels:
            self._levels[key] = self._list_level(*key)
        if (level := self._levels[key]) is None:
            return None
        indent = level[1] if format_.indent is None else format_.indent
        return Marker(level[0], indent, format_.list_level)

    def child(self, parent: Element | None, name: str) -> Element | None:
        return None if parent is None else next(parent.iterchildren(self._w + name), None)

    def value(self, parent: Element | None, name: str, attribute: str = "val") -> str | None:
        child = self.child(parent, name)
        return None if child is None else child.get(self._w + attribute)

    def switch(self, parent: Element | None, name: str) -> bool | None:
        child = self.child(parent, name)
        return None if child is None else child.get(self._w + "val") not in _OFF

    def _index(self, package: Package, kind: str, tag: str, key: str) -> dict[str | None, Element]:
        part = package.related(package.main, kind)
        children = package.xml(part).iterchildren(self._w + tag) if part else ()
        return {child.get(self._w + key): child for child in children}

    def _of_style(self, name: str | None) -> Format:
        unresolved: dict[str | None, Element | None] = {}
        base = name
        while base not in self._resolved and base not in unresolved:
            unresolved[base] = self._styles.get(base)
            base = self.value(unresolved[base], "basedOn")
        format_ = self._resolved.get(base, Format())
        for key, style in reversed(unresolved.items()):
            if match := _HEADING_STYLE.fullmatch(self.value(style, "name") or key or ""):
                format_ = format_._replace(heading=int(match[1] or 1))
            if (bold := self.switch(self.child(style, "rPr"), "b")) is not None:
                format_ = format_._replace(bold=bold)
            format_ = self._resolved[key] = self._apply(format_, self.child(style, "pPr"))
        return self._resolved[name]

    def _apply(self, format_: Format, properties: Element | None) -> Format:
        if (outline := _integer(self.value(properties, "outlineLvl"))) is not None:
            format_ = format_._replace(heading=outline + 1 if 0 <= outline < 9 else 0)
        if (numbering := self.child(properties, "numPr")) is not None:
            format_ = format_._replace(
                numbering=self.value(numbering, "numId") or format_.numbering,
                list_level=_integer(self.value(numbering, "ilvl")) or 0,
                indent=None,
            )
        if (indent := self._indent(properties)) is not None:
            format_ = format_._replace(indent=indent)
        return format_

    def _indent(self, properties: Element | None) -> int | None:
        left = self.value(properties, "ind", "left") or self.value(properties, "ind", "start")
        return _integer(left)

    def _list_level(self, numbering: str, number: int) -> tuple[bool, int] | None:
        """Whether the level is numbered, and its indent. None if its marker is invisible."""
        own = self._lists.get(numbering)
        for holder in (own, self._patterns.get(self.value(own, "abstractNumId"))):
            for level in () if holder is None else holder.iter(self._w + "lvl"):
                if level.get(self._w + "ilvl") == str(number):
                    if not (self.value(level, "lvlText") or "").strip():
                        return None
                    indent = self._indent(self.child(level, "pPr")) or 0
                    return self.value(level, "numFmt") != "bullet", indent
        return False, 720 * (number + 1)


def _integer(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"-?[0-9]{1,9}", text) else None
