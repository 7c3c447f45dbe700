"""Where a vault is, where its home is, and which paths belong to it."""

import os
from pathlib import Path

from reverie.errors import FormatError, NotFoundError

OWN_HOME = "_reverie"
DREAMCONTEXT_HOME = "_dream_context"

# Relative to the home.
STATE = "state"
FEATURE_FOLDERS = ("knowledge/features/", "core/features/")
SHARED_BOARD = "overrides/board.json"
PERSONAL_BOARD = "state/board.local.json"
SHARED_CONFIG = "overrides/config.json"
PERSONAL_CONFIG = "state/config.local.json"
TASK_TEMPLATE = "overrides/task.md"
RELEASES = "core/RELEASES.json"
CHANGELOG = "core/CHANGELOG.json"
ACTIVE_VERSION = "state/.active-version.json"
PEOPLE = "people/people.json"
CHAT = "state/.sleepy-chat.json"
LOCK = "state/.lock"
TRASH = "state/.trash"
LOCAL = "state/.local"  # Whatever else is personal: no file in it reaches git.
SETTINGS_FILES = (
    *(SHARED_CONFIG, PERSONAL_CONFIG, SHARED_BOARD, PERSONAL_BOARD),
    *(RELEASES, CHANGELOG, ACTIVE_VERSION, PEOPLE),
)


class Vault:
    """A folder of Markdown. Paths within it are POSIX strings relative to its root."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.name = root.name or str(root)

    @property
    def home(self) -> str:
        """Asked afresh each time, because a checkout or a first save can change it."""
        return DREAMCONTEXT_HOME if (self.root / DREAMCONTEXT_HOME).is_dir() else OWN_HOME

    @property
    def has_home(self) -> bool:
        return (self.root / self.home).is_dir()

    @property
    def is_obsidian(self) -> bool:
        return (self.root / ".obsidian").is_dir()

    def in_home(self, path: str) -> str:
        return f"{self.home}/{path}"

    def resolve(self, path: str) -> Path:
        """The real location of `path`, which no `..` or symlink may take out of the vault."""
        if "\0" in path:
            raise FormatError("this is not a valid file name")
        real = Path(os.path.realpath(self.root / path))
        if not real.is_relative_to(self.root):
            raise FormatError("it leads out of the vault")
        if ".git" in (part.lower() for part in real.parts[len(self.root.parts) :]):
            raise FormatError("it leads into git's own folder")
        return real

    def path_of(self, file: str) -> str | None:
        """The path in the vault that an absolute one really leads to; None if it is outside."""
        real = Path(os.path.realpath(file))
        return real.relative_to(self.root).as_posix() if self.root in real.parents else None

    def as_listed(self, name: str) -> str:
        """A shell completes a path with `./`, and agents give absolute ones. Other names stay."""
        is_file = os.path.isabs(name) and os.path.isfile(name)
        return (is_file and self.path_of(name)) or name.removeprefix("./")

    def require_present(self) -> None:
        if not self.root.is_dir():
            raise NotFoundError(f"The vault folder {self.root} is gone. It was moved or deleted.")


def open_vault(path: str | Path) -> Vault:
    """The vault at exactly this folder. A home, or a folder in one, stands for its vault."""
    root = Path(os.path.realpath(os.path.expanduser(path)))
    if not os.path.isdir(root):
        reason = "is a file, not a folder" if os.path.exists(root) else "does not exist"
        raise NotFoundError(f"{root} {reason}.")
    homes = (it for it in (root, *root.parents) if it.name in (OWN_HOME, DREAMCONTEXT_HOME))
    return Vault(next((home.parent for home in homes), root))


def enclosing_vault(start: Path) -> Vault | None:
    """The nearest folder upwards that has a home or is an Obsidian vault."""
    for folder in (start, *start.parents):
        vault = open_vault(folder)
        if vault.has_home or vault.is_obsidian:
            return vault
    return None


def find_vault(start: Path) -> Vault:
    """The vault that a command run in `start` means."""
    git_roots = (folder for folder in (start, *start.parents) if (folder / ".git").exists())
    return enclosing_vault(start) or open_vault(next(git_roots, start))
