"""Which file a link means, by Obsidian's rules, and which notes link to a file."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from functools import lru_cache

from reverie.errors import FormatError
from reverie.formats.markup import name_form
from reverie.formats.note import Link
from reverie.index.index import Index


@lru_cache(maxsize=1)  # Most edits leave the paths as they were.
def _lookups(
    paths: tuple[str, ...],
) -> tuple[dict[str, list[tuple[str, str]]], dict[str, list[str]]]:
    by_name: dict[str, list[tuple[str, str]]] = {}
    by_path: dict[str, list[str]] = {}
    for path in sorted(sorted(paths), key=len):
        form = name_form(path)
        by_name.setdefault(form.rpartition("/")[2], []).append((form, path))
        by_path.setdefault(form, []).append(path)
    return by_name, by_path


class Resolver:
    """Resolves links among some paths. Letter case and the way accents are stored don't count."""

    def __init__(self, paths: Iterable[str], *, is_obsidian: bool) -> None:
        self._is_obsidian = is_obsidian
        self._by_name, self._by_path = _lookups(tuple(paths))

    def resolve(self, source: str, link: Link) -> str | None:
        """The path that `link`, written in the file `source`, leads to."""
        if not link.target:
            return source
        spellings = [link.target] if "." in link.target.rpartition("/")[2] else []
        for target in (*spellings, f"{link.target}.md"):
            if path := self._find(source.rpartition("/")[0], target, link.is_wiki):
                return path
        return None

    def shortest_name(self, path: str) -> str:
        """What to write between `[[` and `]]`: the bare name if it is unique, else the path."""
        name = path.rpartition("/")[2]
        written = name if len(self._by_name.get(name_form(name), ())) <= 1 else path
        return written[:-3] if written.lower().endswith(".md") else written

    def _find(self, folder: str, target: str, is_wiki: bool) -> str | None:
        form = name_form(target)
        namesakes = self._by_name.get(form.rpartition("/")[2])
        if not namesakes:
            return None
        if target.startswith("/"):
            return self._exact(posixpath.normpath(target.lstrip("/")))
        is_relative = target.startswith(("./", "../"))
        # Outside Obsidian a Markdown link starts from its own folder, as on a code host.
        if is_relative or not (is_wiki or self._is_obsidian):
            beside = self._exact(posixpath.normpath(posixpath.join(folder, target)))
            if beside or is_relative:
                return beside
        if exact := self._exact(target):
            return exact
        ending = [path for whole, path in namesakes if whole.endswith(f"/{form}")]
        nearby = (path for path in ending if path.startswith(f"{folder}/"))
        return next(nearby, ending[0] if ending else None)

    def _exact(self, path: str) -> str | None:
        twins = self._by_path.get(name_form(path))
        return (path if path in twins else twins[0]) if twins else None


class Links(Resolver):
    """A vault's links. Get it from `links_of`, which builds it once for each revision."""

    def __init__(self, index: Index) -> None:
        self.paths = [*(it for it in index.paths if it[-3:].lower() == ".md"), *index.attachments]
        self._index = index
        super().__init__(self.paths, is_obsidian=index.vault.is_obsidian)

    def locate(self, source: str, link: Link) -> str | None:
        """Like `resolve`, but a path may also name a file that is not indexed."""
        if (found := self.resolve(source, link)) is not None:
            return found
        for folder in (posixpath.dirname(source), ""):
            path = posixpath.normpath(posixpath.join(folder, link.target)).lstrip("/")
            try:
                if os.path.isfile(self._index.vault.resolve(path)):
                    return path
            except FormatError:
                continue
        return None

    def everything(self) -> Iterator[tuple[str, Link, str | None]]:
        """Every link in the vault: its file, itself and where it leads."""
        for source, links in self._index.links.items():
            for link in links:
                yield source, link, self.resolve(source, link)

    def backlinks(self, path: str) -> list[tuple[str, Link]]:
        """The links to `path` from other files, each with the file that holds it."""
        name = name_form(path.rpartition("/")[2]).removesuffix(".md")
        return [
            (source, link)
            for source, links in self._index.links.items()
            for link in links
            if name in name_form(link.target) and source != path
            if self.resolve(source, link) == path
        ]


def links_of(index: Index) -> Links:
    return index.derived(Links, lambda: Links(index))


def task_of(index: Index, path: str) -> str | None:
    """The task that this whole file is, unlike one on a line of it."""
    tasks = index.part("tasks", path) or []
    return tasks[0].key if len(tasks) == 1 and not tasks[0].line else None
