"""Recent journal and daily notes, and the loops that they and the tasks under way leave open."""

import posixpath
import re
from collections.abc import Iterator

from reverie.errors import FormatError
from reverie.formats.dates import add_days, formatted_day
from reverie.formats.json_text import object_or_nothing
from reverie.formats.note import Note
from reverie.formats.task import Task, stem
from reverie.formats.text import one_line, slug
from reverie.index.catalog import Catalog
from reverie.snapshot.sections import Section
from reverie.snapshot.whole_texts import body_of
from reverie.tasks.context import Context

_RECENT_DAYS = 30
_ENTRIES = 3
_TASKS = 4
_LOOPS = 15
_READ_CHARACTERS = 50_000
_JOURNAL_FOLDER = re.compile(r"(?i)(?:^|/)(?:journals?|daily(?:[ _-]notes)?|diary)/")
_DATED_NAME = re.compile(r"(\d{4})[-_.]?(\d\d)[-_.]?(\d\d)(?!\d)")
_LOOP_HEADING = re.compile(
    r"(?i)#+[\W_]+(open (loops|questions|threads)|follow[ -]?ups?|next steps)(?![a-z])"
)
_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+(?:\[(?P<box>.)\](?:\s+|$))?+(?P<text>\S.*)")


def _daily_paths(settings_text: str, days: list[str]) -> dict[str, str]:
    settings = object_or_nothing(settings_text)
    folder = str(settings.get("folder") or "").strip("/")
    pattern = str(settings.get("format") or "YYYY-MM-DD")
    paths = (posixpath.join(folder, f"{formatted_day(it, pattern)}.md") for it in days)
    return dict(zip(map(posixpath.normpath, paths), days, strict=True))


def recent_entries(
    context: Context, catalog: Catalog, daily_settings: str
) -> list[tuple[str, Note]]:
    """Each with its day, newest first."""
    days = [add_days(context.today, -ago) for ago in range(_RECENT_DAYS)]
    daily, first, found = _daily_paths(daily_settings, days), days[-1], []
    folders = filter(_JOURNAL_FOLDER.search, (f"{folder}/" for folder in context.index.folders))
    dated = set(catalog.notes_dated(list(folders), first))
    by_year = (it for year in {first[:4], days[0][:4]} for it in catalog.notes_named(f"{year}*"))
    for path in {*filter(catalog.is_note, daily), *dated, *by_year}:
        day, named = daily.get(path), _DATED_NAME.match(path, path.rfind("/") + 1)
        if not day and named and (named.end() == len(path) - 3 or _JOURNAL_FOLDER.search(path)):
            day = "-".join(named.groups())
        if not day and path in dated:
            day = catalog.note(path).written  # Mending an old entry does not make it recent.
        if day and first <= day <= context.today:
            found.append((day, path))
    return [(day, catalog.note(path)) for day, path in sorted(found, reverse=True)[:_ENTRIES]]


def journal_section(entries: list[tuple[str, Note]]) -> Section:
    lines = [
        f"- {day}: {one_line(note.description or note.lead, 280)} `{note.path}`"
        for day, note in entries
        if note.description or note.lead
    ]
    return Section("Recent journal", lines, 4, "the notes beside these")


def _loops_in(
    context: Context, path: str, listed: tuple[str, ...] = (), *, every_item: bool = False
) -> Iterator[str]:
    """Unticked boxes but the `listed` titles, and items under a heading such as "Open loops"."""
    try:
        body = body_of(context.index.vault, path)[:_READ_CHARACTERS]
    except FormatError:  # It is listed among the problems.
        return
    is_listing, is_code = every_item, False
    for line in body.split("\n"):
        if line.lstrip().startswith(("```", "~~~")):
            is_code = not is_code
        elif not is_code and re.match(r"#+\s", line):
            is_listing = every_item or bool(_LOOP_HEADING.match(line))
        elif not is_code and (item := _ITEM.match(line)):
            is_open = item["box"] == " " and not " ".join(item["text"].split()).startswith(listed)
            if is_open or (is_listing and not item["box"]):
                yield one_line(item["text"], 160)


def loops_section(
    context: Context, catalog: Catalog, entries: list[tuple[str, Note]], listed: list[Task]
) -> Section:
    """`listed` are the tasks that the pulse names already."""
    lines = []
    lists = [it for it in catalog.notes_named("*loops*") if slug(stem(it)) == "open-loops"]
    for path in [*lists[:_ENTRIES], *(note.path for _, note in entries)]:
        titles = tuple(task.title for task in listed if task.path == path and task.line)
        loops = _loops_in(context, path, titles, every_item=path in lists)
        lines += [f"- {loop} `{path}`" for loop in loops]
    for task in catalog.open_tasks(
        context.today, context.me, _TASKS, started=True, unfinished=True
    ):
        if task.key == task.path and (step := next(_loops_in(context, task.path), None)):
            lines.append(f"- Next in “{one_line(task.title, 60)}”: {step} `{task.path}`")
    return Section("Open loops", lines[:_LOOPS], 6, "in those files", max(len(lines) - _LOOPS, 0))
