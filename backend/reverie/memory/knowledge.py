"""Knowledge notes: creating one, finding one by name, and adding to it."""

from collections.abc import Callable, Mapping, Sequence

from reverie.errors import NotFoundError, ReverieError
from reverie.formats import dates
from reverie.formats.note import Note
from reverie.formats.task import stem
from reverie.formats.text import file_stem, fold, with_lf
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.vault.writing import Files

KNOWLEDGE = "knowledge"
Properties = Mapping[str, str | Sequence[str] | None]


def slug_of(index: Index, path: str) -> str:
    """What links and commands call a note: its path below `knowledge/`, without `.md`."""
    return path.removeprefix(index.vault.in_home(f"{KNOWLEDGE}/"))[:-3]


def list_knowledge(index: Index) -> list[Note]:
    """The notes below `knowledge/` that are not features, pinned ones first."""
    folder = index.vault.in_home(f"{KNOWLEDGE}/")
    notes = (
        note
        for path, note in index.notes.items()
        if path.startswith(folder) and not path.startswith(f"{folder}features/")
    )
    return sorted(notes, key=lambda note: (not note.pinned, note.path))


def find_note(index: Index, name: str, among: Sequence[Note], kind: str = "note") -> Note:
    """The note with this path, slug, file name or title. Doubt is an error."""

    def exact_names(note: Note) -> tuple[str, ...]:
        return note.path, slug_of(index, note.path), f"{slug_of(index, note.path)}.md"

    def loose_names(note: Note) -> tuple[str, ...]:
        return tuple(map(fold, (*exact_names(note), stem(note.path), note.title)))

    name = index.vault.as_listed(name.strip().removeprefix("[[").removesuffix("]]"))
    ways: list[tuple[str, Callable[[Note], tuple[str, ...]]]] = [
        (name, lambda note: (note.path,)),
        (name, exact_names),
        (fold(name), loose_names),
    ]
    for wanted, names in ways:
        found = [note for note in among if wanted in names(note)]
        if len(found) > 1:
            paths = ", ".join(note.path for note in found)
            raise ReverieError(f"“{name}” fits {len(found)} {kind}s: {paths}. Give its path.")
        if found:
            return found[0]
    for problem in index.problems:
        if fold(name) in loose_names(Note(problem.path, "")):
            raise ReverieError(f"{problem}. The file was left as it is.")
    raise NotFoundError(f"No {kind} has the path, file name or title “{name}”.")


def find_knowledge(index: Index, name: str) -> Note:
    """One below `knowledge/`, or else any other note of the vault."""
    try:
        return find_note(index, name, list_knowledge(index))
    except NotFoundError:
        return find_note(index, name, list(index.notes.values()))


def write_note(
    files: Files,
    title: str,
    body: str = "",
    *,
    description: str = "",
    tags: Sequence[str] = (),
    folder: str = "",
    file_name: str = "",
    id_prefix: str = "know",
    properties: Properties | None = None,
) -> str:
    """Create a note in `folder`, below `knowledge/`, within a transaction. Returns its path."""
    from reverie.formats.frontmatter_edit import new_block
    from reverie.tasks.edit import new_id

    title = " ".join(title.split())
    if not title:
        raise ReverieError("A note needs a title.")
    parts = [part for part in folder.replace("\\", "/").split("/") if part]
    if any(part.startswith(".") for part in parts):
        raise ReverieError(f"“{folder}” is not a folder below {KNOWLEDGE}/.")
    values: Properties = {
        "id": new_id(id_prefix),
        "name": title,
        "description": description.strip(),
        "tags": list(dict.fromkeys(tag.strip().lstrip("#") for tag in tags if tag.strip("# "))),
        "date": dates.today(),
        **(properties or {}),
    }
    body = with_lf(body).strip("\n").rstrip()
    text = new_block(values) + (f"\n{body}\n" if body else "")
    place = files.vault.in_home("/".join([KNOWLEDGE, *parts]))
    return files.create(place, file_stem(file_name or title), text)


def create_note(
    index: Index,
    title: str,
    body: str = "",
    *,
    description: str = "",
    tags: Sequence[str] = (),
    folder: str = "",
) -> Saved[str]:
    return save(
        index,
        lambda files: write_note(
            files, title, body, description=description, tags=tags, folder=folder
        ),
    )


def write_to_section(
    files: Files, path: str, section: str, text: str, *, on_top: bool = False
) -> None:
    """Add to any note's section within a transaction, and stamp its `updated` if it has one."""
    from reverie.formats.note_sections import with_text_in_section

    if not text.strip():
        raise ReverieError("There is no text to add.")
    files.edit(path, lambda old: stamped(with_text_in_section(old, section, text, on_top=on_top)))


def stamped(text: str) -> str:
    from reverie.formats import frontmatter
    from reverie.formats.frontmatter_edit import set_keys

    has_stamp = frontmatter.read(text).has("updated")
    return set_keys(text, {"updated": dates.today()}) if has_stamp else text


def add_to_section(index: Index, path: str, section: str, text: str) -> Saved[None]:
    return save(index, lambda files: write_to_section(files, path, section, text))
