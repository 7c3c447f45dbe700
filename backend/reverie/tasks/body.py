"""Showing a task's Markdown body, and saving it."""

from dataclasses import dataclass

from reverie.errors import ReverieError
from reverie.formats import frontmatter, sections
from reverie.formats.named import Named, named
from reverie.formats.sections import LogEntry
from reverie.formats.task import Task
from reverie.index.index import Index
from reverie.index.saving import Saved
from reverie.notes.text import Body, BodySave, TextEdit, hashed, note_text, save_text
from reverie.tasks.find import find_task
from reverie.vault.writing import Files, reading


@dataclass
class RenderedBody:
    body: Body
    html: str  # Without the log.
    log: list[Named[LogEntry]]  # Each entry's text is HTML.


def read_body(index: Index, task: Task) -> Body:
    if task.line:
        return hashed("")
    with reading(task.path):
        return hashed(frontmatter.read(note_text(Files(index.vault), task.path)).body)


def render_body(index: Index, task: Task) -> RenderedBody:
    from reverie.notes.render import Renderer

    body, renderer = read_body(index, task), Renderer(index, task.path)
    text = body.text
    start, end = sections.log_span(text) or (0, 0)
    # Blank lines stand in for the log, so that later checkboxes keep their line numbers.
    without_log = text[:start] + "\n" * text.count("\n", start, end) + text[end:]
    log = named(it._replace(text=renderer.html(it.text)) for it in sections.log_entries(text))
    return RenderedBody(body, renderer.html(without_log, first_line=1), log)


def save_body(index: Index, name: str, edit: TextEdit) -> Saved[BodySave]:
    from reverie.tasks.edit import touched

    task = find_task(index, name)
    if task.line:
        raise ReverieError(f"This task is one line of {task.path}. Edit that note instead.")
    return save_text(index, task.path, edit, stamp_body=lambda text: touched(index, task, text))
