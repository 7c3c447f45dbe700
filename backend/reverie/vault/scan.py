"""Listing a vault's Markdown files without reading them."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from reverie.errors import FormatError
from reverie.vault.files import read_text
from reverie.vault.location import Vault

# What is kept of a file's `stat`. Keeping thousands of them whole would take a fifth longer.
Stamp = Callable[[str, os.stat_result], int]


def is_note_name(name: str) -> bool:
    return name[-3:].lower() == ".md" and name[0] != "."


def is_skipped_folder(name: str) -> bool:
    return name[0] == "." or name == "node_modules"


def modified(vault: Vault, path: str) -> float:
    try:
        return os.stat(f"{vault.root}/{path}").st_mtime
    except OSError:  # Gone since it was listed.
        return 0


def read_listed(vault: Vault, path: str) -> str | None:
    """A note that a `Listing` found. Its folders were checked then, which halves the cost here."""
    file = f"{vault.root}/{path}"
    # On Windows a listing follows junctions.
    if sys.platform != "win32" and path[-5:] != ".json":
        with suppress(OSError):  # Reading it the long way names the cause.
            if stat.S_ISREG((info := os.lstat(file)).st_mode):
                return read_text(file, info)
    return read_text(vault.resolve(path))


def read_leniently(vault: Vault, path: str) -> str:
    """Empty if the file is gone or cannot be read, for those who need not say why."""
    try:
        return read_text(vault.resolve(path)) or ""
    except FormatError:
        return ""


@contextmanager
def _entries(folder: str) -> Iterator[Iterable[os.DirEntry[str]]]:
    """Through a descriptor, each `stat` is spared the walk along the whole path."""
    if sys.platform == "win32":
        yield list(os.scandir(folder))
    else:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            with os.scandir(descriptor) as entries:
                yield entries
        finally:
            os.close(descriptor)


class Listing:
    """The Markdown files at and below some folders. Links to folders are not followed."""

    def __init__(self, vault: Vault, folders: Iterable[str], stamp: Stamp) -> None:
        self._stamp = stamp
        self.files: dict[str, int] = {}
        self.folders: set[str] = set()
        self.attachments: set[str] = set()
        self.unreadable: dict[str, str] = {}
        pending = []
        for folder in folders:
            try:
                vault.resolve(folder)
                pending.append(folder)
            except FormatError as error:
                self.unreadable[folder] = error.cause
        while pending:
            folder = pending.pop()
            if folder in self.folders:
                continue
            try:
                pending += self._list(f"{vault.root}/{folder}", f"{folder}/" if folder else "")
                self.folders.add(folder)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                self.unreadable[folder or "."] = f"this folder cannot be read ({error.strerror})"

    def _list(self, location: str, prefix: str) -> list[str]:
        subfolders = []
        files, stamp = self.files, self._stamp
        with _entries(location) as entries:
            for entry in entries:
                name = entry.name
                if not name.isascii() and (shown := name.encode(errors="replace").decode()) != name:
                    if is_note_name(name) or entry.is_dir():
                        self.unreadable[prefix + shown] = "its name is not UTF-8; rename it"
                elif entry.is_dir(follow_symlinks=False):
                    if not is_skipped_folder(name):
                        subfolders.append(prefix + name)
                elif is_note_name(name):
                    try:
                        path = prefix + name
                        files[path] = stamp(path, entry.stat())
                    except FileNotFoundError:  # Just deleted, or a link to nothing.
                        continue
                    except OSError as error:
                        self.unreadable[prefix + name] = f"it cannot be read ({error.strerror})"
                elif name[0] != ".":
                    self.attachments.add(prefix + name)
        return subfolders
