"""Every task source. The first that claims a file has all of it."""

from reverie.formats.frontmatter import Frontmatter
from reverie.formats.sources.base import Found, Source, ToolSettings
from reverie.formats.sources.own import OwnTasks

SOURCES: tuple[type[Source], ...] = (OwnTasks,)


class Sources:
    """The sources of one vault, under its settings as they are now."""

    def __init__(self, settings: ToolSettings) -> None:
        self.named = {source.name: source(settings) for source in SOURCES}

    def read(self, path: str, block: Frontmatter) -> Found:
        for source in self.named.values():
            if (found := source.read(path, block)) is not None:
                return found
        return Found()
