"""The facts that give `@me`, `@current` and `today` their meaning."""

from typing import TYPE_CHECKING

from reverie.formats import dates
from reverie.formats.settings import Person
from reverie.formats.text import fold, slug
from reverie.index.index import Index
from reverie.lazy import cached_property
from reverie.vault import location

if TYPE_CHECKING:
    from reverie.formats.releases import Release

ME = "@me"
CURRENT = "@current"


class Context:
    """Good for one question. Make another once the files or the day may have changed."""

    def __init__(self, index: Index, identity: tuple[str, str] | None = None) -> None:
        """`identity` is git's name and email, if it has been asked already."""
        self.index, self._identity = index, identity
        self.today = dates.today()
        self.people: dict[str, Person] = index.setting(location.PEOPLE) or {}

    @cached_property
    def releases(self) -> "list[Release]":
        return self.index.setting(location.RELEASES) or []

    @cached_property
    def me(self) -> str | None:
        """Who the config says, else the person with git's email, else git's name."""
        if configured := self.index.config.me:
            return self.person_named(configured)

        from reverie.vault.git import identity

        name, email = self._identity or identity(self.index.vault)
        for person_id, person in self.people.items():
            if email.lower() in map(str.lower, person.emails):
                return person_id
        return self.person_named(name) or None

    @cached_property
    def current_version(self) -> str | None:
        """The active version, which counts only while it is being planned."""
        active = fold(self.index.setting(location.ACTIVE_VERSION) or "")
        planned = (release.version for release in self.releases if release.is_planned)
        return next((version for version in planned if fold(version) == active), None)

    @cached_property
    def titles(self) -> dict[str, str]:
        return {task.id: task.title for task in self.index.tasks}

    @cached_property
    def parents(self) -> dict[str, str | None]:
        """By id. An edit keeps it up to date, for the later ones of its transaction."""
        self.index.require_whole()
        return {task.id: task.parent for task in self.index.tasks}

    def person_named(self, name: str) -> str:
        wanted = slug(name)
        by_name = (key for key, person in self.people.items() if slug(person.name) == wanted)
        return wanted if not wanted or wanted in self.people else next(by_name, wanted)

    def name_of(self, person_id: str) -> str:
        person = self.people.get(person_id)
        if person and person.name:
            return person.name
        spellings = self.index.config.me or "", self._identity[0] if self._identity else ""
        as_written = (it for it in spellings if it != person_id and slug(it) == person_id)
        return next(as_written, person_id.replace("-", " ").title())
