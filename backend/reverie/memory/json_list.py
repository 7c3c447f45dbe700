"""The changelog or the releases as raw JSON during one save, so that unknown keys are kept."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from reverie.formats import json_text
from reverie.formats.releases_reader import list_keys
from reverie.vault.writing import Files, reading

T = TypeVar("T")
Json = dict[str, Any]


class JsonList(Generic[T]):
    """`items` may be changed and saved. `read` is what each said when the file was opened."""

    def __init__(self, files: Files, path_in_home: str, reader: Callable[[str], list[T]]) -> None:
        self._files = files
        self._path = files.vault.in_home(path_in_home)
        text = files.read(self._path)
        self._text = None if text is None or json_text.is_blank(text) else text
        with reading(self._path):
            self.read = reader(self._text or "[]")
        self._data = json_text.parse(self._text or "[]")
        self._keys = list_keys(self._data)
        self.items: list[Json] = (self._data.get(self._keys[0]) if self._keys else self._data) or []

    def save(self) -> None:
        data = self._data | {self._keys[0]: self.items} if self._keys else self.items
        self._files.write(self._path, json_text.rewrite(self._text, data))
