"""The changelog: what changed and why, newest first."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from reverie.errors import FormatError, NotFoundError, ReverieError
from reverie.formats.dates import resolve_day
from reverie.formats.releases import CHANGE_TYPES, ChangelogEntry, Release, type_named
from reverie.formats.task import stem
from reverie.formats.text import fold
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.tasks.context import ME, Context
from reverie.tasks.find import find_task
from reverie.vault import location
from reverie.vault.writing import Files

if TYPE_CHECKING:
    from reverie.memory.json_list import JsonList

REFERENCE_KINDS = ("task", "feature", "knowledge", "file", "commit", "url")
_ALWAYS_WRITTEN = ("date", "type", "scope", "description", "breaking")


def require_readable(index: Index, path_in_home: str) -> None:
    """Or a broken file would pass for an empty one."""
    for problem in index.part("problems", index.vault.in_home(path_in_home)):
        raise ReverieError(f"{problem}.")


def entries_of(index: Index) -> list[ChangelogEntry]:
    """Newest first, wherever in the file a merge or an editor has put them."""
    entries: list[ChangelogEntry] = index.setting(location.CHANGELOG) or []
    return sorted(entries, key=lambda entry: entry.day, reverse=True)


def identity(entry: ChangelogEntry) -> tuple[str, str, str]:
    """Entries have no id. This is what ties one to its copy in a release."""
    return entry.date, entry.scope, entry.description


def shipped_in(releases: Iterable[Release]) -> dict[tuple[str, str, str], str]:
    shipped = (release for release in releases if not release.is_planned)
    return {identity(entry): it.version for it in shipped for entry in it.changelog}


def unreleased(entries: list[ChangelogEntry], releases: list[Release]) -> list[ChangelogEntry]:
    """A release that recorded no entries is taken to hold all those before its day."""
    days = (it.date for it in releases if not it.is_planned and not it.changelog)
    since, shipped = (
        max(filter(lambda day: day[:4].isdigit(), days), default=""),
        shipped_in(releases),
    )
    return [entry for entry in entries if entry.day >= since and identity(entry) not in shipped]


def select(
    index: Index, search: str = "", kind: str = "", *, only_unreleased: bool = False
) -> list[ChangelogEntry]:
    require_readable(index, location.CHANGELOG)
    entries, words, kind = entries_of(index), fold(search).split(), type_named(kind)
    if only_unreleased:
        require_readable(index, location.RELEASES)
        entries = unreleased(entries, Context(index).releases)

    def has_words(entry: ChangelogEntry) -> bool:
        parts = (entry.date, entry.scope, entry.summary, entry.description)
        text = fold("\n".join((*parts, *entry.references, *entry.authors)))
        return all(word in text for word in words)

    return [it for it in entries if kind in ("", it.type) and (not words or has_words(it))]


def _reference(index: Index, text: str) -> str:
    kind, _, target = (part.strip() for part in text.partition(":"))
    kind = kind.lower()
    if kind in ("http", "https"):
        return f"url:{text.strip()}"
    if kind not in REFERENCE_KINDS or not target:
        kinds = ", ".join(f"{kind}:" for kind in REFERENCE_KINDS)
        raise ReverieError(f"The reference “{text}” must start with one of {kinds}")
    if kind == "task":
        task = find_task(index, target)
        target = stem(task.path) if task.key == task.path else task.id
    return f"{kind}:{target}"


def checked(context: Context, entry: ChangelogEntry, was: ChangelogEntry) -> ChangelogEntry:
    """`entry` in the file's spellings. What it shares with `was` is accepted as it is."""
    index, kind = context.index, type_named(entry.type)
    if not entry.description.strip():
        raise ReverieError("A changelog entry needs a description.")
    if kind not in CHANGE_TYPES and all(other.type != kind for other in entries_of(index)):
        raise ReverieError(f"The type “{entry.type}” is not one of {', '.join(CHANGE_TYPES)}.")
    try:
        keeps_date = entry.date and entry.date == was.date
        date = entry.date if keeps_date else resolve_day(entry.date or "today", context.today)
    except FormatError as error:
        raise ReverieError(f"Cannot set the date: {error.cause}.") from error
    references = (it if it in was.references else _reference(index, it) for it in entry.references)
    authors = (
        it if it in was.authors else context.me if it == ME else context.person_named(it)
        for it in entry.authors
    )
    return replace(
        entry,
        date=date,
        type=kind,
        scope=entry.scope.strip(),
        description=entry.description.strip(),
        summary=entry.summary.strip(),
        references=list(dict.fromkeys(references)),
        authors=list(dict.fromkeys(filter(None, authors))),
    )


def open_changelog(files: Files) -> "JsonList[ChangelogEntry]":
    from reverie.formats import releases_reader
    from reverie.memory.json_list import JsonList

    return JsonList(files, location.CHANGELOG, releases_reader.changelog)


def open_releases(files: Files) -> "JsonList[Release]":
    from reverie.formats import releases_reader
    from reverie.memory.json_list import JsonList

    return JsonList(files, location.RELEASES, releases_reader.all_releases)


def write_entry(files: Files, entry: ChangelogEntry) -> None:
    """Add a checked entry within a transaction, above the others of its day."""
    log = open_changelog(files)
    place = next((n for n, it in enumerate(log.read) if it.day <= entry.day), len(log.read))
    fields = asdict(entry).items()
    log.items.insert(place, {k: value for k, value in fields if value or k in _ALWAYS_WRITTEN})
    log.save()


def add_entry(index: Index, entry: ChangelogEntry) -> Saved[ChangelogEntry]:
    """Without a date it is today's, and without authors it is the user's."""
    entry = checked(Context(index), replace(entry, authors=entry.authors or [ME]), ChangelogEntry())

    def work(files: Files) -> ChangelogEntry:
        write_entry(files, entry)
        return entry

    return save(index, work)


def change_entry(index: Index, old: ChangelogEntry, new: ChangelogEntry | None) -> Saved[None]:
    """Change an entry and its copies in releases, or delete them if `new` is None."""
    before = asdict(old)
    after = asdict(checked(Context(index), new, old)) if new else {}
    changes = {key: value for key, value in after.items() if value != before[key]}

    def apply(items: list[dict[str, object]], number: int) -> None:
        if new:
            items[number].update(changes)
        else:
            del items[number]

    def work(files: Files) -> None:
        log, releases = open_changelog(files), open_releases(files)
        if old not in log.read:
            raise NotFoundError("That entry has been changed or removed meanwhile.")
        apply(log.items, log.read.index(old))
        log.save()
        for release, item in zip(releases.read, releases.items, strict=True):
            copies = list(map(identity, release.changelog))
            if identity(old) in copies:
                apply(item["changelog"], copies.index(identity(old)))
                releases.save()

    return save(index, work)
