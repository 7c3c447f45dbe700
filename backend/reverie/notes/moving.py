"""Renaming or moving a note, an attachment or a folder, with every link to it."""

import os
import posixpath
import stat
from collections.abc import Callable
from dataclasses import dataclass

from reverie.errors import NotFoundError, ReverieError, UnreadableFileError
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.index.steering import steering_files, task_folders
from reverie.notes import obsidian
from reverie.notes.edit import free_path, refuse_symlink
from reverie.notes.relinking import Relinker
from reverie.notes.repathing import Repather
from reverie.notes.text import is_note, note_text
from reverie.vault import location
from reverie.vault.writing import Files, reading

_FOLDERS_OF_THE_HOME = (*location.FEATURE_FOLDERS, "state/", "overrides/", "people/")
_Rewriter = Callable[[str, str], str]  # From a file's path and text to its new text.


@dataclass
class MovedPath:
    path: str
    updated: int  # How many other files had links or paths to change.
    unchecked: list[str]  # Files that cannot be read, and so may still link to the old name.


def move(index: Index, path: str, typed: str) -> Saved[MovedPath]:
    """A file keeps its ending, whether or not `typed` has it."""

    def work(files: Files) -> MovedPath:
        index.refresh()
        is_folder = path in index.folders
        text = note_text(files, path) if is_note(path) and not is_folder else None
        if text is None:
            _check_movable(index, path)
        refuse_symlink(index.vault, path)
        ending = "" if is_folder else posixpath.splitext(path)[1] if text is None else ".md"
        new = free_path(index, typed, own=path, ending=ending)
        if new == path:
            return MovedPath(path, 0, [])
        if new.startswith(f"{path}/"):
            raise ReverieError("A folder cannot be moved into itself.")
        if os.path.exists(index.vault.resolve(new)):
            raise ReverieError("This disk takes both for one name. Go by way of another name.")
        relinker, repather = Relinker(index, path, new), Repather(index, path, new)
        edits: list[tuple[str, _Rewriter]]
        edits = [(it, relinker.relinked) for it in relinker.sources() if it != path]
        edits += [(it, repather.repathed) for it in repather.sources()]
        if text is None:
            files.move(path, new)
            # What a symlink shows is edited under its real path, which the move may change.
            edits = [it for it in edits if not os.path.islink(index.vault.root / it[0])]
        else:
            mode = stat.S_IMODE(index.vault.resolve(path).stat().st_mode)
            files.write(new, relinker.relinked(path, text), mode)
            files.write(path, None)
        return _rewrite(files, edits, new)

    return save(index, work)


def _rewrite(files: Files, edits: list[tuple[str, _Rewriter]], new: str) -> MovedPath:
    updated, unchecked = set(), set()
    for source, rewritten in edits:
        try:
            before = files.read(source)
            with reading(source):
                after = before and rewritten(source, before)
        except UnreadableFileError:
            unchecked.add(source)
            continue
        if after != before:
            files.write(source, after)
            updated.add(source)
    return MovedPath(new, len(updated), sorted(unchecked))


def _check_movable(index: Index, path: str) -> None:
    """Reverie and other tools find some files by where they are."""
    if not path or (path not in index.folders and path not in index.attachments):
        raise NotFoundError(f"{path} is not among the vault's notes, attachments and folders.")
    vault = index.vault
    by_name = [*map(vault.in_home, _FOLDERS_OF_THE_HOME), *index.note_folders]
    by_name += [it for it in steering_files(vault) if os.path.exists(vault.root / it)]
    by_name += obsidian.template_places(vault)
    parent = posixpath.dirname(path)
    is_structure = path in index.folders and parent in task_folders(vault)
    is_record = path in index.stamps or f"{path}/".startswith(vault.in_home("council/"))
    if is_structure or is_record or any(f"{it}/".startswith(f"{path}/") for it in by_name):
        raise ReverieError(f"{path} has to stay: Reverie or another tool looks for it there.")
