"""What the index remembers of a snapshot, until a file, the day or the user changes."""

from typing import NamedTuple

from reverie.snapshot.sections import Section

# In bytes.
DEFAULT_BUDGET = 40_000
LEAST_BUDGET = 2000
DEFAULT_CAP = 100_000


class Parts(NamedTuple):
    user: str
    core: str
    sections: list[Section]
    manifest: str
    notes: str
    given: list[str]  # The files that are there in full.
    commands: dict[str, list[str]]
    budget: int
    cap: int
