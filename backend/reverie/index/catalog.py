"""A row for each file and task, to pick a few from thousands without loading the rest."""

import json
import pickle
import sqlite3
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from reverie.formats.dates import add_days
from reverie.formats.markup import name_form
from reverie.formats.note import Link, Note
from reverie.formats.task import COMPLETED, LEVELS, Task
from reverie.formats.text import fold
from reverie.index.index import Index
from reverie.index.parsed import Parsed
from reverie.index.shelves import was_out_of_reach
from reverie.index.tables import Rewrite, Tables, insert, of_files

T = TypeVar("T")
Row = tuple[object, ...]

_TABLES = ("files", "tasks", "wholes")
_NOTE, _LINKS = -1, -2  # In place of a task's number within its file.
_SOON_DAYS = 7
_STAGES = {"in_progress": 0, "in_review": 1}
_LEVELS: dict[str | None, int] = {level: place for place, level in enumerate(LEVELS)}
_NOT_SHOWN = "is_note AND path NOT IN (SELECT value FROM json_each(?))"


def _lines(words: Iterable[str]) -> str:
    """Each between line ends, so that `instr` finds only whole ones."""
    return "".join(f"\n{word}\n" for word in words)


def _words(lines: str) -> list[str]:
    return lines[1:-1].split("\n\n") if lines else []


def _whole(path: str, number: int, value: object) -> Row:
    return path, number, zlib.crc32(packed := pickle.dumps(value)), packed


def _rows(path: str, parsed: Parsed) -> Iterator[tuple[str, Row]]:
    """Each with its table."""
    folder, name = path[: path.rfind("/") + 1], name_form(path.rpartition("/")[2])
    is_note = bool(parsed.note) and all(task.key != path for task in parsed.tasks)
    note = parsed.note or Note(path, "")
    lists = _lines(note.tags), _lines(note.related_tasks)
    flags = is_note, note.pinned, bool(parsed.problems)
    yield "files", (path, folder, name, note.date or "", *lists, *flags)
    if is_note or note.pinned:
        yield "wholes", _whole(path, _NOTE, note)
    for number, task in enumerate(parsed.tasks):
        place, version = folder or "/" if task.key == path else path, fold(task.version or "")
        urgency = _STAGES.get(task.status, 2), _LEVELS.get(task.priority, 2), task.due or "9999"
        state = task.status, task.is_open, task.checked < task.checkboxes
        words = " ".join((task.title, *task.tags)) if task.is_open else None
        yield (
            "tasks",
            (path, number, place, version, *state, *urgency, _lines(task.assignees), words),
        )
        if task.is_open:
            yield "wholes", _whole(path, number, task)
        if task.is_open and task.key == path:
            yield "wholes", _whole(path, _LINKS, parsed.links)


class _CatalogTables(Tables):
    name = "catalog"
    schema = (
        *(f"DROP TABLE IF EXISTS {table}" for table in _TABLES),
        """CREATE TABLE files (path PRIMARY KEY, folder, name TEXT, date, tags, related, is_note,
           is_pinned, has_problems) WITHOUT ROWID""",
        "CREATE INDEX notes_by_date ON files (folder, date, path, tags, is_note) WHERE is_note",
        "CREATE INDEX notes_by_tags ON files (tags, date, path DESC, is_note) WHERE is_note",
        "CREATE INDEX files_by_name ON files (name)",
        "CREATE INDEX pinned_files ON files (path) WHERE is_pinned",
        "CREATE INDEX troubled_files ON files (path) WHERE has_problems",
        "CREATE INDEX notes_on_tasks ON files (path, related) WHERE related != ''",
        """CREATE TABLE tasks (path, number, place, version, status, is_open, has_steps_left,
           stage, level, due, assignees, words, PRIMARY KEY (path, number)) WITHOUT ROWID""",
        "CREATE INDEX tasks_by_place ON tasks (place, status, is_open)",
        "CREATE TABLE wholes (path, number, checksum, packed, PRIMARY KEY (path, number))",
    )

    def read(self, paths: list[str]) -> tuple[Rewrite, set[str]]:
        files = {path: self.index.parsed(path) for path in paths if path in self.index.stamps}
        rows: dict[str, list[Row]] = {table: [] for table in _TABLES}
        for path, parsed in files.items():
            for table, row in _rows(path, parsed):
                rows[table].append(row)

        def rewrite(db: sqlite3.Connection) -> None:
            for table, new in rows.items():
                of_files(db, f"DELETE FROM {table}", paths)
                insert(db, table, new)

        return rewrite, {path for path, it in files.items() if was_out_of_reach(path, it)}


class Catalog:
    """Here a note is a file that can be read and is not itself a task. Folders end in `/`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._db.execute(query, values)]

    def _whole(self, path: str, number: int) -> Any:
        query = "SELECT checksum, CAST(packed AS BLOB) FROM wholes WHERE path = ? AND number = ?"
        checksum, packed = self._db.execute(query, (path, number)).fetchone() or (None, b"")
        if checksum != zlib.crc32(packed or b""):  # SQLite does not notice damage within a value.
            raise sqlite3.DatabaseError("the catalog is damaged")
        return pickle.loads(packed)

    def open_tasks(
        self,
        today: str,
        me: str | None,
        most: int,
        *,
        started: bool = False,
        unfinished: bool = False,
    ) -> list[Task]:
        """Overdue and the user's own first; then those under way, due soon, or of high priority."""
        rows = self._db.execute(
            "SELECT path, number FROM tasks WHERE is_open"
            + " AND stage = 0" * started
            + " AND has_steps_left" * unfinished
            + " ORDER BY due >= ?, NOT instr(assignees, ?), stage, due > ?, level, due, path, number"
            " LIMIT ?",
            (today, me and _lines([me]), add_days(today, _SOON_DAYS), most),
        )
        return [self._whole(*row) for row in rows.fetchall()]

    def open_task_words(self) -> list[str]:
        """The title and tags of each."""
        return self._column("SELECT words FROM tasks WHERE is_open")

    def task_counts(self) -> tuple[Counter[str], Counter[str]]:
        """All tasks by the folder or note that holds them, and the open ones by status."""
        places, statuses = Counter[str](), Counter[str]()
        query = "SELECT place, status, is_open, count(*) FROM tasks GROUP BY 1, 2, 3"
        for place, status, is_open, count in self._db.execute(query):
            places[place] += count
            statuses[status] += count * is_open
        return places, +statuses

    def progress(self, version: str) -> tuple[int, int]:
        """How many of its tasks are done, and how many it has."""
        query = "SELECT total(status = ?), count(*) FROM tasks WHERE version = ?"
        done, count = self._db.execute(query, (COMPLETED, fold(version))).fetchone()
        return int(done), count

    def note(self, path: str) -> Note:
        note: Note = self._whole(path, _NOTE)
        return note

    def links(self, open_task: str) -> Sequence[Link]:
        links: Sequence[Link] = self._whole(open_task, _LINKS)
        return links

    def is_note(self, path: str) -> bool:
        return any(self._column("SELECT is_note FROM files WHERE path = ?", path))

    def pinned(self) -> list[Note]:
        paths = self._column("SELECT path FROM files WHERE is_pinned ORDER BY path")
        return list(map(self.note, paths))

    def with_problems(self) -> list[str]:
        return self._column("SELECT path FROM files WHERE has_problems ORDER BY path")

    def namesakes(self, target: str) -> list[str]:
        """The Markdown files that a link to `target` could mean."""
        name = name_form(target.rpartition("/")[2])
        return self._column("SELECT path FROM files WHERE name IN (?1, ?1 || '.md')", name)

    def notes_named(self, pattern: str) -> list[str]:
        """`pattern` is a glob in lower case."""
        paths = self._column(
            "SELECT path FROM files INDEXED BY files_by_name WHERE name GLOB ?", pattern
        )
        return sorted(filter(self.is_note, paths))

    def notes_dated(self, folders: Collection[str], since: str) -> list[str]:
        """Those whose properties name that day or a later one."""
        return self._column(
            "SELECT path FROM files WHERE is_note AND date >= ?"
            " AND folder IN (SELECT value FROM json_each(?))",
            since,
            json.dumps([*folders]),
        )

    def notes_on(self, tasks: set[str]) -> list[str]:
        """Those that list one of these ids or file names."""
        rows = self._db.execute("SELECT path, related FROM files WHERE related != '' ORDER BY path")
        return [path for path, related in rows if not tasks.isdisjoint(_words(related))]

    def latest_by_tags(self, shown: Collection[str]) -> list[tuple[set[str], str]]:
        """For each set of tags, the latest note that has just those; the latest of all first."""
        rows = self._db.execute(
            f"SELECT tags, max(date), path FROM files INDEXED BY notes_by_tags WHERE {_NOT_SHOWN}"
            " GROUP BY tags ORDER BY 2 DESC, 3 DESC",
            [json.dumps([*shown])],
        )
        return [({*_words(tags)}, path) for tags, _, path in rows]

    def folders(self, shown: Collection[str]) -> dict[str, tuple[int, list[str]]]:
        """The number of notes right in each, and all their tags."""
        rows = self._db.execute(
            f"SELECT folder, count(*), group_concat(tags, '') FROM files WHERE {_NOT_SHOWN}"
            " GROUP BY folder ORDER BY folder",
            [json.dumps([*shown])],
        )
        return {folder: (count, _words(tags)) for folder, count, tags in rows}

    def latest(self, folders: Collection[str], shown: Collection[str], most: int) -> list[str]:
        return self._column(
            f"SELECT path FROM files WHERE {_NOT_SHOWN}"
            " AND folder IN (SELECT value FROM json_each(?)) ORDER BY date DESC, path DESC LIMIT ?",
            json.dumps([*shown]),
            json.dumps([*folders]),
            most,
        )


def from_catalog(index: Index, question: Callable[[Catalog], T]) -> T:
    """`question` is asked again if the cache turns out to be damaged."""
    return _CatalogTables(index).ask(lambda db: question(Catalog(db)))
