"""Creating, pinning and deleting notes."""

import os
import posixpath
import re
from itertools import count

from reverie.errors import ReverieError
from reverie.formats import frontmatter
from reverie.formats.frontmatter_edit import set_keys
from reverie.formats.markup import name_form
from reverie.formats.note_reader import is_pinned
from reverie.formats.task import stem
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.notes import obsidian
from reverie.notes.text import note_text
from reverie.vault.location import Vault
from reverie.vault.scan import is_skipped_folder
from reverie.vault.writing import Files, reading

_LONGEST_NAME_BYTES = 240
_NOT_IN_NAMES = re.compile(r'[\\:*?"<>|#^\[\]\0-\x1f]|%%')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


def set_pinned(files: Files, path: str, pinned: bool) -> None:
    text = note_text(files, path)
    with reading(path):
        if is_pinned(frontmatter.read(text)) != pinned:
            files.write(path, set_keys(text, {"pinned": pinned}))


def pin_note(index: Index, path: str, pinned: bool) -> Saved[None]:
    return save(index, lambda files: set_pinned(files, path, pinned))


def free_path(index: Index, typed: str, *, own: str | None = None, ending: str = ".md") -> str:
    """Where a file or folder called `typed` would go. It may take the place of `own` only."""
    *folders, name = (part.strip() for part in typed.strip().lstrip("/").split("/"))
    name = name if name.lower().endswith(ending.lower()) else name + ending
    folder = ""
    for part in filter(None, folders):
        _check_inside(index.vault, folder, part)
        existing = _spelling(index.vault, folder, part)
        folder = posixpath.join(folder, existing or _checked(part))
    path = posixpath.join(folder, name)
    if own is None or name != posixpath.basename(own):
        _checked(name[: len(name) - len(ending)])
        if not ending:
            _check_inside(index.vault, folder, name)
    twin = _spelling(index.vault, folder, name)
    if twin and posixpath.join(folder, twin) != own:
        raise ReverieError(f"There is already a file called {posixpath.join(folder, twin)}.")
    if not _is_listed(index, path):
        raise ReverieError(f"{path} is outside the folders whose notes Reverie shows.")
    return path


def _check_inside(vault: Vault, folder: str, part: str) -> None:
    if is_skipped_folder(part) or os.path.islink(vault.root / folder / part):
        raise ReverieError(f"Reverie does not look for notes in “{part}”. Choose another folder.")


def _checked(name: str) -> str:
    if not name:
        raise ReverieError("It needs a name.")
    if found := _NOT_IN_NAMES.search(name):
        raise ReverieError(
            f"A name cannot hold “{found[0]}”: it would break links or other systems."
        )
    if name[0] == "." or name[-1] in ". " or _DEVICE.match(name):
        raise ReverieError(f"“{name}” is not a name that every system allows.")
    if len(name.encode()) > _LONGEST_NAME_BYTES:
        raise ReverieError("That name is too long for a file.")
    return name


def _spelling(vault: Vault, folder: str, name: str) -> str | None:
    """The entry of `folder` that looks like `name`, in any letter case or form of accents."""
    with reading(folder):
        real = vault.resolve(folder)
    alike = (
        [it for it in os.listdir(real) if name_form(it) == name_form(name)] if real.is_dir() else []
    )
    return name if name in alike else next(iter(alike), None)


def _is_listed(index: Index, path: str) -> bool:
    return any(
        not it or path.startswith(f"{it}/") for it in (index.vault.home, *index.note_folders)
    )


def create_note(index: Index, typed: str, text: str = "") -> Saved[str]:
    def work(files: Files) -> str:
        path = free_path(index, typed)
        files.write(path, text)
        return path

    return save(index, work)


def keep_copy(index: Index, path: str, text: str) -> Saved[str]:
    """Put text that could not be saved in `path` into a new note."""
    vault = index.vault
    # Beside a task or a core file, the copy would be taken for one.
    stays = _is_listed(index, path) and not path.startswith(f"{vault.home}/")
    is_plain = stays and not index.part("tasks", path)
    folder = posixpath.dirname(path) if is_plain else obsidian.folder_for_new_notes(vault, "")

    def work(files: Files) -> str:
        names = (f"{stem(path)[:60]} (unsaved text{f' {n}' * (n > 1)}).md" for n in count(1))
        copy = posixpath.join(folder, next(it for it in names if not _spelling(vault, folder, it)))
        files.write(copy, text)
        return copy

    return save(index, work)


def delete_note(index: Index, path: str) -> Saved[str]:
    """Move the note to the home's trash. The result is its path there."""

    def work(files: Files) -> str:
        text = note_text(files, path)
        refuse_symlink(index.vault, path)
        files.write(path, None)
        return files.keep_in_trash(stem(path), text)

    return save(index, work)


def refuse_symlink(vault: Vault, path: str) -> None:
    """Undoing would put a copy in its place."""
    if (vault.root / path).is_symlink():
        raise ReverieError(f"{path} is a symbolic link. Move or delete it in your file manager.")
