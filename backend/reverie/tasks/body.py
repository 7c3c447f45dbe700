"""Showing a task's Markdown body, and saving it without overwriting anyone else's edit."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from reverie.formats import frontmatter, own_task, sections
from reverie.formats.dates import today
from reverie.formats.merge import merge, with_line_ends
from reverie.formats.sections import LogEntry
from reverie.formats.task import Task
from reverie.formats.text import newline_of, with_lf
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.tasks.edit import current_text
from reverie.tasks.find import find_task
from reverie.vault.writing import Files, reading


@dataclass
class Body:
    text: str  # With LF line ends, whatever the file has.
    hash: str


@dataclass
class BodySave:
    """`stale` asks for the text that the edit started from; `body` is what the file now holds."""

    outcome: Literal["saved", "stale", "conflict"]
    body: Body


@dataclass
class RenderedBody:
    body: Body
    html: str  # Without the log.
    log: list[LogEntry]  # Each entry's text is HTML.


def _body(markdown: str) -> Body:
    text = with_lf(markdown)
    return Body(text, hashlib.sha256(text.encode()).hexdigest())


def read_body(index: Index, task: Task) -> Body:
    with reading(task.path):
        return _body(frontmatter.read(current_text(Files(index.vault), task)).body)


def render_body(body: Body) -> RenderedBody:
    from reverie.formats.markdown import render

    text = body.text
    start, end = sections.log_span(text) or (0, 0)
    # Blank lines stand in for the log, so that later checkboxes keep their line numbers.
    without_log = text[:start] + "\n" * text.count("\n", start, end) + text[end:]
    log = [LogEntry(e.date, e.label, render(e.text)) for e in sections.log_entries(text)]
    return RenderedBody(body, render(without_log), log)


def save_body(
    index: Index, name: str, text: str, base_hash: str, base_text: str | None = None
) -> Saved[BodySave]:
    task = find_task(index, name)

    def work(files: Files) -> BodySave:
        whole = current_text(files, task)
        with reading(task.path):
            block = frontmatter.read(whole)
            on_disk, edited = _body(block.body), with_lf(text)
            if on_disk.hash != base_hash:
                if base_text is None:
                    return BodySave("stale", on_disk)
                if (merged := merge(with_lf(base_text), edited, on_disk.text)) is None:
                    return BodySave("conflict", on_disk)
                edited = merged
            if edited != on_disk.text:
                body = with_line_ends(block.body, edited, newline_of(whole))
                files.write(task.path, own_task.touch(block.with_body(body), today()))
        return BodySave("saved", _body(edited))

    return save(index, work)
