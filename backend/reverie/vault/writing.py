"""The one write path: lock, read the current bytes, change, write a draft, fsync, rename."""

import errno
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

import locket

from reverie.errors import (
    FormatError,
    NotFoundError,
    ReverieError,
    TooSlowError,
    UnreadableFileError,
)
from reverie.vault import location
from reverie.vault.files import MAX_FILE_BYTES, once_free, read_text, sync_folder, write_draft
from reverie.vault.home import create_home, with_ignore_rules
from reverie.vault.location import Vault

T = TypeVar("T")

LOCK_WAIT_SECONDS = 60
_ATTEMPTS = 20
_DRAFT = ".reverie-save-"  # Only the holder of the lock makes these.
_CAUSES = {
    errno.EACCES: "it is read-only, or you lack permission",
    errno.EPERM: "it is read-only, or you lack permission",
    errno.EROFS: "the disk is read-only",
    errno.ENOSPC: "the disk is full",
}


class SaveError(ReverieError):
    def __init__(self, what: str, error: OSError) -> None:
        cause = _CAUSES.get(error.errno or 0, error.strerror)
        super().__init__(f"Could not save {what}: {cause}.")


class Change(NamedTuple):
    """One file before and after a write. None means that the file does not exist."""

    path: str
    before: str | None
    after: str | None
    mode: int | None
    moved_from: str | None = None  # Given for a file or folder that was renamed, and has no texts.


def after_move(path: str, old: str, new: str) -> str:
    """Where `path` is once the file or folder `old` has become `new`."""
    return new + path[len(old) :] if f"{path}/".startswith(f"{old}/") else path


@contextmanager
def reading(path: str) -> Iterator[None]:
    """Name the file in any format error raised inside."""
    try:
        yield
    except FormatError as error:
        raise UnreadableFileError(path, error) from error


class Files:
    """A vault's files during one transaction. Writes are held until all of it has succeeded."""

    def __init__(self, vault: Vault) -> None:
        self.vault = vault
        self._on_disk: dict[str, str | None] = {}
        self._staged: dict[str, Change] = {}
        self._move: tuple[str, str] | None = None

    def read(self, path: str) -> str | None:
        return self._staged[path].after if path in self._staged else self._original(path)

    def write(self, path: str, text: str | None, mode: int | None = None) -> None:
        """Replace a file, or remove it if `text` is None. `mode` is for a file that is new."""
        before = self._original(path)
        if before is not None:
            mode = stat.S_IMODE(self.vault.resolve(path).stat().st_mode)
        self._staged[path] = Change(path, before, text, mode)

    def move(self, old: str, new: str) -> None:
        """Rename one file or folder, whatever it holds. Reads and writes keep to the old paths."""
        with reading(old):
            if not self.vault.resolve(old).exists():
                raise NotFoundError(f"{old} no longer exists.")
        with reading(new):
            if self.vault.resolve(new).exists() or (self.vault.root / new).is_symlink():
                raise ReverieError(f"There is already a file called {new}.")
        self._move = old, new

    def edit(self, path: str, change: Callable[[str], str]) -> None:
        text = self.read(path)
        if text is None:
            raise NotFoundError(f"{path} no longer exists.")
        with reading(path):
            self.write(path, change(text))

    def create(self, folder: str, stem: str, text: str) -> str:
        """Write a new Markdown file, with a suffix if the name is taken in any letter case."""
        with reading(folder):
            real = self.vault.resolve(folder)
        taken = {name.casefold() for name in os.listdir(real)} if real.is_dir() else set()
        names = (f"{stem}.md" if n == 1 else f"{stem}-{n}.md" for n in count(1))
        paths = (f"{folder}/{name}" for name in names if name.casefold() not in taken)
        path = next(path for path in paths if self.read(path) is None)
        self.write(path, text)
        return path

    def keep_in_trash(self, stem: str, text: str) -> str:
        """Returns its path there."""
        return self.create(self.vault.in_home(location.TRASH), stem, text)

    def _original(self, path: str) -> str | None:
        if path not in self._on_disk:
            with reading(path):
                self._on_disk[path] = read_text(self.vault.resolve(path))
        return self._on_disk[path]

    def commit(self) -> list[Change] | None:
        """Apply the writes. None if an editor, which takes no lock, got in between."""
        changes = [change for change in self._staged.values() if change.before != change.after]
        for folder in {self.vault.resolve(change.path).parent for change in changes}:
            _remove_abandoned_drafts(folder)
        drafts: dict[str, Path] = {}
        try:
            # All drafts come first, so that a full disk stops us before any file is replaced.
            for change in changes:
                if draft := self._draft(change):
                    drafts[change.path] = draft
            if any(Files(self.vault).read(change.path) != change.before for change in changes):
                return None
            if (
                move := self._move
            ):  # The step most likely to fail, so no text is replaced before it.
                self._rename(*move)
                changes = [it._replace(path=after_move(it.path, *move)) for it in changes]
                moved = ((after_move(path, *move), it.name) for path, it in drafts.items())
                drafts = {path: self.vault.resolve(path).with_name(name) for path, name in moved}
            # What grows goes first: after a crash, text that moves is in both files, never in none.
            for change in sorted(changes, key=_shrinkage):
                self._apply(change.path, drafts.get(change.path))
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
        return [Change(move[1], None, None, None, move[0]), *changes] if move else changes

    def _rename(self, old: str, new: str) -> None:
        source, target = self.vault.root / old, self.vault.root / new
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            once_free(lambda: source.rename(target))
        except OSError as error:
            raise SaveError(f"{old} as {new}", error) from error
        sync_folder(source.parent)
        sync_folder(target.parent)

    def _draft(self, change: Change) -> Path | None:
        file = self.vault.resolve(change.path)
        content = (change.after or "").encode()
        if len(content) > MAX_FILE_BYTES:
            raise ReverieError(f"Could not save {change.path}: it would pass the limit of 20 MB.")
        try:
            # A rename would get past a read-only file, which its owner did not intend.
            if change.before is not None and not os.access(file, os.W_OK):
                raise PermissionError(errno.EACCES, "")
            if change.after is not None:
                return write_draft(file, content, change.mode, _DRAFT)
            if not os.access((self.vault.root / change.path).parent, os.W_OK):
                raise PermissionError(errno.EACCES, "")
            return None
        except OSError as error:
            raise SaveError(change.path, error) from error

    def _apply(self, path: str, draft: Path | None) -> None:
        file = self.vault.resolve(path)
        if draft:
            once_free(lambda: draft.replace(file))
        else:
            once_free((self.vault.root / path).unlink)
        sync_folder(file.parent)


def _shrinkage(change: Change) -> tuple[bool, bool, bool]:
    is_shorter = len(change.after or "") < len(change.before or "")
    return change.after is None, is_shorter, change.before is not None


def _remove_abandoned_drafts(folder: Path) -> None:
    """A writer that was killed leaves its drafts behind."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if name.startswith(_DRAFT):
                (folder / name).unlink()


@contextmanager
def locked(file: Path, wait: float = LOCK_WAIT_SECONDS) -> Iterator[None]:
    """Exclude other processes and threads. The system frees the lock if its holder dies."""
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with locket.lock_file(str(file), timeout=wait, retry_period=0.004):
            yield
    except locket.LockError as error:
        raise TooSlowError(f"Another program has held {file} for {wait:g} s. Try again.") from error


def transact(
    vault: Vault, work: Callable[[Files], T], wait: float = LOCK_WAIT_SECONDS
) -> tuple[T, list[Change]]:
    """Run `work` on the files as they are now, and save what it wrote."""
    vault.require_present()
    try:
        if not vault.has_home:
            work(Files(vault))  # A write that will be refused must not leave a home behind.
            create_home(vault, whole_vault=True)
        with locked(_lock_file(vault), wait):
            _ignore_personal_files(vault)
            for _ in range(_ATTEMPTS):
                files = Files(vault)
                result = work(files)
                if (changes := files.commit()) is not None:
                    return result, changes
    except OSError as error:
        raise SaveError(f"in {vault.root}", error) from error
    raise ReverieError("Another program keeps rewriting the file. Nothing was saved; try again.")


def _lock_file(vault: Vault) -> Path:
    path = vault.in_home(location.LOCK)
    with reading(path):
        # Taking the lock empties its file, so it must not be a link to another.
        if (vault.root / path).is_symlink():
            raise FormatError("it is a symbolic link; delete it")
        return vault.resolve(path)


def _ignore_personal_files(vault: Vault) -> None:
    files = Files(vault)
    path = vault.in_home(".gitignore")
    files.write(path, with_ignore_rules(files.read(path)))
    files.commit()
