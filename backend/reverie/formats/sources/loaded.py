"""The sources of one vault, under its settings as they are now."""

import re
from functools import cache
from importlib import import_module

from reverie.errors import TooManyError
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.note_reader import is_drawing
from reverie.formats.problem import Problem
from reverie.formats.sources.base import Found, Source, ToolSettings
from reverie.formats.sources.registry import SOURCES, TEMPLATE_SETTINGS
from reverie.lazy import cached_property


def _class_of(entry: str) -> type[Source]:
    module, _, name = entry.partition(".")
    found: type[Source] = getattr(import_module(f"{__package__}.{module}"), name)
    return found


def source_classes() -> list[type[Source]]:
    return list(map(_class_of, SOURCES))


class Sources:
    def __init__(self, settings: ToolSettings) -> None:
        self._settings, self._home = settings, f"{settings.home}/"
        # Each loads when a file first gets as far as it, which none in the home does.
        self._source = cache(lambda entry: _class_of(entry)(settings, SOURCES[entry]))

    @cached_property
    def named(self) -> dict[str, Source]:
        return {source.name: source for source in map(self._source, SOURCES)}

    @cached_property
    def _template(self) -> re.Pattern[str]:
        settings = self._settings
        named = (
            settings.json(file).text(key).strip("/") for file, key in TEMPLATE_SETTINGS.items()
        )
        places = [
            r"(?:.*/)?_?templates/",
            *(re.escape(it) + r"(?:/|\.md$|$)" for it in named if it),
        ]
        return re.compile("|".join(places), re.IGNORECASE)

    def read(self, path: str, block: Frontmatter) -> Found:
        for source in map(self._source, SOURCES):
            try:
                found = source.read(path, block)
            except TooManyError as error:  # It can still be read and searched as a note.
                cause = f"{error.cause}, so its tasks are not on the board"
                found = Found(problems=[Problem(path, error.line, cause)])
            if found is None:
                continue
            if not path.startswith(self._home) and (
                self._template.match(path) or is_drawing(path, block)
            ):
                break
            broken = source.broken_settings()
            return found._replace(problems=[*found.problems, *broken]) if broken else found
        return Found()
