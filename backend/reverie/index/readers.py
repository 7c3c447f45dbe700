"""Which parser reads which file. Loaded only when a file has changed, as parsers import slowly."""

from typing import TYPE_CHECKING

from reverie.errors import FormatError
from reverie.formats.problem import Problem
from reverie.index.parsed import Parsed
from reverie.lazy import cached_property
from reverie.vault import location
from reverie.vault.files import read_text
from reverie.vault.location import Vault
from reverie.vault.scan import read_listed

if TYPE_CHECKING:
    from reverie.formats.sources.loaded import Sources


def _setting(path: str, path_in_home: str, text: str) -> Parsed:
    from reverie.formats import releases_reader, settings_reader

    if read_in_part := {
        location.SHARED_CONFIG: settings_reader.config,
        location.PERSONAL_CONFIG: settings_reader.config,
        location.PEOPLE: settings_reader.people,
    }.get(path_in_home):
        setting, faults = read_in_part(text)
        problems = [Problem(path, it.line, it.cause) for it in faults]
        return Parsed(setting=setting, problems=problems or ())
    read = {
        location.SHARED_BOARD: settings_reader.shared_board,
        location.PERSONAL_BOARD: settings_reader.personal_board,
        location.RELEASES: releases_reader.releases,
        location.CHANGELOG: releases_reader.changelog,
        location.ACTIVE_VERSION: releases_reader.active_version,
    }[path_in_home]
    return Parsed(setting=read(text))


class Reader:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._home = vault.home

    def read(self, path: str) -> Parsed:
        try:
            text = read_listed(self._vault, path)
            return Parsed() if text is None else self.parse(path, text)
        except FormatError as error:
            return Parsed(problems=[Problem(path, error.line, error.cause)])

    def parse(self, path: str, text: str) -> Parsed:
        top, _, in_home = path.partition("/")
        if top == self._home and in_home in location.SETTINGS_FILES:
            return _setting(path, in_home, text)

        from reverie.formats import frontmatter, note_reader

        block = frontmatter.read(text)
        note, links = note_reader.read(path, block)
        if top == self._home and in_home == location.TASK_TEMPLATE:
            from reverie.formats import custom_fields_reader

            fields, problems = custom_fields_reader.read(path, block)
            return Parsed((), problems or (), fields, note, links)
        found = self.sources.read(path, block)
        return Parsed(found.tasks or (), found.problems or (), found.columns or None, note, links)

    @cached_property
    def sources(self) -> "Sources":
        from reverie.formats.sources.base import ToolSettings
        from reverie.formats.sources.loaded import Sources

        return Sources(ToolSettings(self._home, lambda path: read_text(self._vault.resolve(path))))
