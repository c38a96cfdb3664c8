"""A set is one service's documents. Any of them can supply what a document-level rule asks for."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gdprscan.gate.compare import supply
from gdprscan.gate.config import Config
from gdprscan.gate.places import absolute
from gdprscan.gate.versions import Scanned, Version


def other_members(config: Config, documents: Sequence[Path]) -> list[Path]:
    """The members of these documents' sets that are not among them."""
    names = dict.fromkeys(filter(None, map(config.set_of, documents)))
    present = set(map(absolute, documents)) if names else set()
    return [path for name in names for path in config.members(name) if path not in present]


def groups(config: Config, documents: Sequence[Scanned]) -> Iterator[list[Scanned]]:
    """Yield each set with its remedies shared out, and each other document alone."""
    sets: defaultdict[str, list[Scanned]] = defaultdict(list)
    for document in documents:
        if name := config.set_of(document.now.result.path):
            document.now.result = replace(document.now.result, set_name=name)
            sets[name].append(document)
        else:
            yield [document]
    for members in sets.values():
        _share([member.now for member in members])
        yield members


def share_earlier(
    old_config: Config, documents: Sequence[Scanned], scan: Callable[[Path], Version | None]
) -> dict[str, list[Version]]:
    """Share out remedies in the sets as they were. Return each one's members that have left."""
    versions = {item.place: item.before for item in documents if item.place and item.before}
    departed = {}
    for name in dict.fromkeys(filter(None, map(old_config.set_of, versions))):
        members = old_config.members(name)
        others = {path: scan(path) for path in members if path not in versions}
        _share([found for path in members if (found := versions.get(path) or others[path])])
        # A file that is still there keeps its findings, so they have not moved to another.
        departed[name] = [found for path, found in others.items() if found and not path.exists()]
    return departed


def _share(members: Sequence[Version]) -> None:
    satisfied = frozenset().union(*(member.result.satisfied for member in members))
    for member in members:
        supply(member, satisfied)
