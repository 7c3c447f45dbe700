"""Reading and adding to the project's notes."""

from contextlib import suppress

from reverie.errors import NotFoundError
from reverie.index.index import Index
from reverie.memory import knowledge
from reverie.memory import recall as search
from reverie.memory.core import find_core_file
from reverie.snapshot.build import snapshot_text
from reverie.tasks.context import Context
from reverie.tasks.find import find_task
from reverie.vault.writing import Files

_PAGE = 40_000
_MOST_HITS = 50


def snapshot(index: Index) -> str:
    """The project's identity and rules, today's tasks and state, and a map of its notes."""
    return snapshot_text(index)


def recall(index: Index, query: str, top: int = 8) -> str:
    """Search the notes, tasks, core files and changelog by words. The best hits come first."""
    hits = search.recall(index, query, top=max(1, min(top, _MOST_HITS)))
    lines = (f"- {it.title} `{it.path}` line {it.line}: {it.snippet}" for it in hits)
    return (
        "\n".join([search.guess_notice(hits), *lines]).strip()
        or "Nothing matches. Try other words."
    )


def _path_of(index: Index, note: str) -> str:
    if note.lower() in ("soul", "user", "memory"):
        return find_core_file(Context(index), note).path
    return knowledge.find_note(index, note, list(index.notes.values())).path


def _readable_path(index: Index, name: str) -> str:
    """A task that is a line of a note gives that note."""
    try:
        return name if name in index.stamps else _path_of(index, name)
    except NotFoundError:
        with suppress(NotFoundError):
            return find_task(index, name).path
        raise


def read(index: Index, note: str, offset: int = 0) -> str:
    """The text of a note or task, by its path or title. A long one comes in pages."""
    path, start = _readable_path(index, note), max(offset, 0)
    text = Files(index.vault).read(path) or ""
    more = f"\n[Cut here. Go on with offset={start + _PAGE}.]" if len(text) > start + _PAGE else ""
    return text[start : start + _PAGE] + more


def create_note(
    index: Index, title: str, body: str, description: str = "", tags: tuple[str, ...] = ()
) -> str:
    """Keep research or a decision as a new Markdown note. Recall first, to avoid a twin."""
    saved = knowledge.create_note(index, title, body, description=description, tags=tags)
    return f"Created {saved.result}"


def add_to_note(index: Index, note: str, section: str, text: str) -> str:
    """Add text under a heading of a note, or of the core file soul, user or memory. The heading
    is created if it is missing."""
    path = _path_of(index, note)
    knowledge.add_to_section(index, path, section, text)
    return f"Added to {path}"


READING = (snapshot, recall, read)
WRITING = (create_note, add_to_note)
