"""The sources of one vault, under its settings as they are now."""

import re
from importlib import import_module

from reverie.formats.frontmatter import Frontmatter
from reverie.formats.note_reader import is_drawing
from reverie.formats.sources.base import Found, Source, ToolSettings
from reverie.formats.sources.registry import SOURCES, TEMPLATE_SETTINGS


def source_classes() -> dict[type[Source], tuple[str, ...]]:
    """Each with its settings files."""
    classes = {}
    for entry, files in SOURCES.items():
        module, _, name = entry.partition(".")
        classes[getattr(import_module(f"{__package__}.{module}"), name)] = files
    return classes


class Sources:
    def __init__(self, settings: ToolSettings) -> None:
        self.named = {it.name: it(settings, files) for it, files in source_classes().items()}
        self._home = f"{settings.home}/"
        named = (
            settings.json(file).text(key).strip("/") for file, key in TEMPLATE_SETTINGS.items()
        )
        places = [
            r"(?:.*/)?_?templates/",
            *(re.escape(it) + r"(?:/|\.md$|$)" for it in named if it),
        ]
        self._template = re.compile("|".join(places), re.IGNORECASE)

    def read(self, path: str, block: Frontmatter) -> Found:
        for source in self.named.values():
            if (found := source.read(path, block)) is None:
                continue
            if not path.startswith(self._home) and (
                self._template.match(path) or is_drawing(path, block)
            ):
                break
            broken = source.broken_settings()
            return found._replace(problems=[*found.problems, *broken]) if broken else found
        return Found()
