from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from reverie.formats.note import Link, Note
    from reverie.formats.problem import Problem
    from reverie.formats.task import Task
else:  # Importing them, or quoting their names, would take milliseconds of every hook.
    Link = Note = Problem = Task = object


class Parsed(NamedTuple):
    """All that the index keeps of one file. Each part is stored, and loaded, by itself."""

    tasks: Sequence[Task] = ()
    problems: Sequence[Problem] = ()
    setting: Any = None  # What one of the home's JSON files says.
    note: Note | None = None
    links: Sequence[Link] = ()
