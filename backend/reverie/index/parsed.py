from collections.abc import Sequence
from typing import Any, NamedTuple

from reverie.formats.problem import Problem
from reverie.formats.task import Task


class Parsed(NamedTuple):
    """All that the index keeps of one file."""

    tasks: Sequence[Task] = ()
    problems: Sequence[Problem] = ()
    setting: Any = None  # What one of the home's JSON files says.
