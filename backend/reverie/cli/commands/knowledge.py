"""`reverie knowledge`."""

import click

from reverie.cli.authoring import TAKES_MARKDOWN, listed, tags_option, text_or_stdin
from reverie.cli.shared import chosen_index, json_option, print_json, print_table, say, warn_of
from reverie.formats.note import Note
from reverie.formats.text import fold
from reverie.index.index import Index
from reverie.index.saving import save
from reverie.memory import knowledge
from reverie.vault.writing import Files


def _listed(index: Index, note: Note) -> dict[str, object]:
    keys = ("title", "description", "tags", "pinned", "date", "path")
    return {"slug": knowledge.slug_of(index, note.path)} | {it: getattr(note, it) for it in keys}


@click.group("knowledge")
def command() -> None:
    """Create, list, pin and add to knowledge notes.

    NOTE is a path, a file name or an exact title.
    """


@command.command("list")
@tags_option
@click.option("--pinned", is_flag=True, help="Only pinned notes.")
@json_option
def list_notes(tags: tuple[str, ...], pinned: bool, as_json: bool) -> None:
    """List the notes below knowledge/, pinned ones first."""
    index, wanted = chosen_index(), {fold(tag.lstrip("#")) for tag in listed(tags)}
    warn_of(index.problems)
    notes = [
        note
        for note in knowledge.list_knowledge(index)
        if (note.pinned or not pinned) and wanted.issubset(map(fold, note.tags))
    ]
    if as_json:
        print_json([_listed(index, note) for note in notes])
    elif notes:
        print_table(
            [(knowledge.slug_of(index, n.path), "pinned" * n.pinned, n.title) for n in notes]
        )
    else:
        say("No notes to list. Add one with: reverie knowledge create TITLE", err=True)


@command.command()
@click.argument("title")
@click.option("--description", default="", help="One line, by which an agent decides to read it.")
@click.option("--body", default="", help="Markdown; - reads it from stdin.")
@tags_option
@click.option("--folder", default="", help="A folder below knowledge/.")
@click.option("--pin", is_flag=True, help="Pin it.")
@json_option
def create(
    title: str,
    description: str,
    body: str,
    tags: tuple[str, ...],
    folder: str,
    pin: bool,
    as_json: bool,
) -> None:
    """Create a note."""
    from reverie.notes.edit import set_pinned

    index, body = chosen_index(), text_or_stdin(body)

    def work(files: Files) -> str:
        path = knowledge.write_note(
            files, title, body, description=description, tags=listed(tags), folder=folder
        )
        if pin:
            set_pinned(files, path, pinned=True)
        return path

    path = save(index, work).result
    if as_json:
        print_json(_listed(index, index.part("note", path)))
    else:
        say(f"Created {path}")


@command.command(context_settings=TAKES_MARKDOWN)
@click.argument("note")
@click.argument("section")
@click.argument("text")
def add(note: str, section: str, text: str) -> None:
    """Add TEXT to a section, which is made if missing. A TEXT of - is read from stdin."""
    index = chosen_index()
    path = knowledge.find_knowledge(index, note).path
    knowledge.add_to_section(index, path, section, text_or_stdin(text))
    say(f"Added to {path}")


def set_pin(index: Index, path: str, *, pinned: bool) -> None:
    from reverie.notes.edit import pin_note

    pin_note(index, path, pinned)
    say(f"{'Pinned' if pinned else 'Unpinned'} {path}")


@command.command()
@click.argument("note")
def pin(note: str) -> None:
    """Pin a note, so that every agent session starts with it."""
    index = chosen_index()
    set_pin(index, knowledge.find_knowledge(index, note).path, pinned=True)


@command.command()
@click.argument("note")
def unpin(note: str) -> None:
    """Take a note's pin away."""
    index = chosen_index()
    set_pin(index, knowledge.find_knowledge(index, note).path, pinned=False)
