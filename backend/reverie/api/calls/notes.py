"""Reading and changing notes."""

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.index.saving import Saved
from reverie.notes import (
    browsing,
    connections,
    edit,
    elsewhere,
    moving,
    obsidian,
    page,
    suggestions,
)
from reverie.notes.render import Renderer
from reverie.notes.text import BodySave, TextEdit, save_text


@call("notes/show")
def show(live: LiveVault, path: str) -> page.ShownNote:
    return page.show(live.index, path)


@call("notes/part")
def part(live: LiveVault, path: str, number: int) -> str:
    return page.part_html(live.index, path, number)


@call("notes/anchor")
def anchor_line(live: LiveVault, path: str, anchor: str) -> int | None:
    return page.anchor_line(live.vault, path, anchor)


@call("notes/preview")
def preview(live: LiveVault, path: str, anchor: str) -> str:
    return Renderer(live.index, path).preview(anchor)


@call("notes/suggest-links")
def suggest_links(live: LiveVault, path: str, typed: str) -> list[suggestions.LinkSuggestion]:
    return suggestions.links(live.index, path, typed)


@call("notes/suggest-tags")
def suggest_tags(live: LiveVault) -> list[str]:
    return suggestions.tags(live.index)


@call("notes/save")
def save(live: LiveVault, path: str, edit: TextEdit) -> Saved[BodySave]:
    return save_text(live.index, path, edit)


@call("notes/keep-copy")
def keep_copy(live: LiveVault, path: str, text: str) -> Saved[str]:
    return edit.keep_copy(live.index, path, text)


@call("notes/create")
def create(live: LiveVault, path: str) -> Saved[str]:
    return edit.create_note(live.index, path)


@call("notes/pin")
def pin(live: LiveVault, path: str, pinned: bool) -> Saved[None]:
    return edit.pin_note(live.index, path, pinned)


@call("notes/delete")
def delete(live: LiveVault, path: str) -> Saved[str]:
    return edit.delete_note(live.index, path)


@call("notes/move")
def move(live: LiveVault, path: str, to: str) -> Saved[moving.MovedPath]:
    return moving.move(live.index, path, to)


@call("notes/new-folder")
def folder_for_new_notes(live: LiveVault, beside: str) -> str:
    return obsidian.folder_for_new_notes(live.vault, beside)


@call("notes/files")
def files(live: LiveVault) -> browsing.NoteFiles:
    return browsing.files(live.index)


@call("notes/tags")
def tags(live: LiveVault) -> list[browsing.TagCount]:
    return browsing.tags(live.index)


@call("notes/list")
def summaries(live: LiveVault, tag: str | None) -> list[browsing.NoteSummary]:
    return browsing.tagged(live.index, tag) if tag else browsing.recent(live.index)


@call("notes/connections")
def connected(live: LiveVault, path: str) -> connections.Connections:
    return connections.connections(live.index, path)


@call("notes/open-in")
def open_in(live: LiveVault, path: str, program: elsewhere.Program) -> None:
    elsewhere.open_in(live.vault, path, program)
