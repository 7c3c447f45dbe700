"""What a run is told about the vault before it starts."""

from reverie.index.index import Index
from reverie.memory.recall import recall
from reverie.snapshot.build import snapshot_text

_LEADS = 6
_LONGEST_QUERY = 500

CITING = "Cite a note or task as [[its/path|its title]], with the path from the project's root."


def briefing(index: Index) -> str:
    return (
        "The project's snapshot follows. It was written for an agent with more tools: "
        f"take its facts, and pass over its advice to run commands.\n\n{snapshot_text(index)}"
    )


def leads(index: Index, question: str, without: str | None = None) -> str:
    """What a search finds, which saves the model some paid turns. `without` is a path's start."""
    hits = recall(index, question[:_LONGEST_QUERY], top=_LEADS * 3)
    lines = [
        f"- `{hit.path}` ({hit.title}): {' '.join(hit.snippet.split())}"
        for hit in hits
        if not (without and hit.path.startswith(without))
    ]
    return "\n".join(["A search for the question found:", *lines[:_LEADS]]) if lines else ""
