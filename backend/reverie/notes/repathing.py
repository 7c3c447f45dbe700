"""Rewriting the paths in settings, views and bases once a file or a folder has moved."""

import json
import posixpath
import re
from collections.abc import Iterator
from typing import Any

from reverie.formats import json_text, markup, yaml_tree
from reverie.formats.markup import name_form
from reverie.formats.sources.registry import SOURCES, TEMPLATE_SETTINGS
from reverie.formats.text import BOM, lines, newline_of
from reverie.formats.yaml_tree import Node
from reverie.index.index import Index
from reverie.notes.kinds import kind_of
from reverie.notes.text import is_note
from reverie.vault import location
from reverie.vault.scan import read_leniently

_GITIGNORE = ".gitignore"
# Each file's keys that hold a path or a list of paths. A `*` is any key, or any item of a list.
_IN_VIEWS = [
    f"{view}.filters.{field}.*"
    for view in ("views.*.config", "localViews.*.config", "overrides.*")
    for field in ("folder", "note")
]
_IN_CONFIG = ["notes", "dream_rules.*.exclude"]
_IN_HOME = {
    location.SHARED_BOARD: _IN_VIEWS,
    location.PERSONAL_BOARD: _IN_VIEWS,
    location.SHARED_CONFIG: _IN_CONFIG,
    location.PERSONAL_CONFIG: _IN_CONFIG,
}
_IN_OBSIDIAN = {
    ".obsidian/app.json": ["attachmentFolderPath", "newFileFolderPath", "userIgnoreFilters"],
    **{file: [key, "folder", "new-note-folder"] for file, key in TEMPLATE_SETTINGS.items()},
    SOURCES["tasknotes.TaskNotes"][0]: ["excludedFolders", "tasksFolder", "archiveFolder"],
}
_COMMA_LISTS = ("notes", "excludedFolders")
# So begin a folder beside each note, and a regular expression.
_NO_PATHS = {"attachmentFolderPath": "./", "userIgnoreFilters": "/"}

_BASE_FENCE = re.compile(r"(?:`{3,}|~{3,})[ \t]*base[ \t]*\r?\n")
_PATH_IN_BASE = re.compile(
    r"""((?:\bfile\.(?:inFolder\(|(?:folder|path)(?:\s*[!=]=|\.startsWith\())|\b(?:link|file)\()\s*)"""
    r"""(?:"([^"\\\n]*)"|'([^'\\\n]*)')"""
)
_IGNORE_RULE = re.compile(r"(\ufeff?!?)(.*?)(\s*)")


class Repather:
    def __init__(self, index: Index, old: str, new: str) -> None:
        self._index, self._old, self._new = index, old, new
        self._keys = {index.vault.in_home(it): keys for it, keys in _IN_HOME.items()} | _IN_OBSIDIAN

    def sources(self) -> list[str]:
        """The files that may give the old path."""
        index = self._index
        name = name_form(posixpath.basename(self._old)).removesuffix(".md")

        def mentions(path: str) -> bool:
            text = read_leniently(index.vault, path)
            is_searched = not is_note(path) or _BASE_FENCE.search(text)
            # A backslash may begin an escape within the name.
            return bool(is_searched) and ("\\" in text or "''" in text or name in name_form(text))

        bases = (path for path in index.attachments if kind_of(path) == "base")
        notes = index.notes.values() if self._old in index.folders else ()
        with_fences = (note.path for note in notes if note.hides_paths)
        return sorted(filter(mentions, {_GITIGNORE, *self._keys, *bases, *with_fences}))

    def repathed(self, source: str, text: str) -> str:
        if source == _GITIGNORE:
            return "".join(self._ignore_rule(line, newline_of(text)) for line in lines(text))
        if source in self._keys:
            data = json_text.parse(text)
            for keys in self._keys[source]:
                data = self._in_json(data, keys.split("."))
            return json_text.rewrite(text, data)
        spans = _base_fences(text) if is_note(source) else [(text.startswith(BOM), len(text))]
        for start, end in reversed(spans):
            text = self._in_base(text, start, end)
        return text

    def _moved(self, written: str) -> str:
        """A path as a person typed it: in any case, between slashes, a note without its ending."""
        path = written.replace("\\", "/").strip().removeprefix("./").strip("/")
        start, depth = written.replace("\\", "/").find(path), self._old.count("/") + 1
        head = "/".join(path.split("/")[:depth])
        if name_form(head) == name_form(self._old):
            return written[:start] + self._new + written[start + len(head) :]
        if name_form(f"{path}.md") == name_form(self._old) and not self._is_folder(path):
            return written[:start] + self._new.removesuffix(".md") + written[start + len(path) :]
        return written

    def _is_folder(self, path: str) -> bool:
        return name_form(path) in map(name_form, self._index.folders)

    def _in_json(self, value: Any, keys: list[str], holder: str = "") -> Any:
        if isinstance(value, list):
            return [self._in_json(it, keys[1:], holder) for it in value]
        if isinstance(value, dict) and keys:
            return {
                key: self._in_json(it, keys[1:], key) if keys[0] in (key, "*") else it
                for key, it in value.items()
            }
        if not isinstance(value, str) or keys or value.startswith(_NO_PATHS.get(holder, ())):
            return value
        return ",".join(map(self._moved, value.split(",") if holder in _COMMA_LISTS else [value]))

    def _in_base(self, text: str, start: int, end: int) -> str:
        for node in reversed(list(_scalars(yaml_tree.parse(text, start, end)))):
            formula, written = str(node.value), text[node.start : node.end]
            if (moved := _PATH_IN_BASE.sub(self._path_in_formula, formula)) == formula:
                continue
            if node.style == "'" and "\n" not in moved:
                written = "'" + moved.replace("'", "''") + "'"
            elif node.style in ("|", ">") or not (node.style or re.search("[,{}]", self._new)):
                written = _PATH_IN_BASE.sub(self._path_in_formula, written)
            else:
                written = json.dumps(moved, ensure_ascii=False)
            text = text[: node.start] + written + text[node.end :]
        return text

    def _path_in_formula(self, match: re.Match[str]) -> str:
        path = self._moved(match[2] or match[3] or "")
        quote = "'" if match[2] is None and "'" not in path else '"'
        return match[1] + quote + path + quote

    def _ignore_rule(self, line: str, newline: str) -> str:
        """What git ignored must not be committed under its new name."""
        sign, rule, end = _IGNORE_RULE.fullmatch(line).groups()  # type: ignore[union-attr]
        if "/" in rule.rstrip("/"):
            moved = self._moved(rule)
            needs_anchor = moved != rule and ("/" not in moved.rstrip("/") or moved[0] == "!")
            return sign + "/" * needs_anchor + moved + end
        name, new_name = posixpath.basename(self._old), posixpath.basename(self._new)
        if rule.rstrip("/") != name or name == new_name or "!" in sign:
            return line
        # A bare name also holds for its namesakes in other folders, so it stays.
        return f"{sign}{rule}{newline}/{self._new}{rule.removeprefix(name)}{end}"


def _base_fences(text: str) -> list[tuple[int, int]]:
    """Where the YAML of each base in a note lies."""
    spans = []
    for kind, start, end in markup.marks(markup.same_length_lf(text)):
        if kind == "fence" and (opening := _BASE_FENCE.match(text, start)):
            spans.append((opening.end(), start + len(text[start:end].rstrip().rstrip("`~"))))
    return spans


def _scalars(node: Node | None) -> Iterator[Node]:
    if node is None or node.value is None or node.style == "alias":
        return
    if isinstance(node.value, str):
        yield node
    else:
        for inner in node.value.values() if isinstance(node.value, dict) else node.value:
            yield from _scalars(inner)
