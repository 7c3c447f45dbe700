"""The core files: what a project is, who works on it, and what it has learned."""

import os
import re
from typing import NamedTuple

from reverie.errors import FormatError, NotFoundError
from reverie.formats.text import slug
from reverie.index.index import Index
from reverie.tasks.context import Context
from reverie.vault.files import read_text
from reverie.vault.location import Vault

CORE = "core"
PEOPLE = "people"
_ROLES = {"0": "soul", "1": "user", "2": "memory"}
_NUMBERED = re.compile(r"(?i)(\d+)[._ -]+(.+)\.(md|sql)")


class CoreFile(NamedTuple):
    path: str
    role: str  # soul, user, person, memory or extended.
    title: str

    @property
    def in_full(self) -> bool:
        """Whether an agent is given its text at the start, and not only its name."""
        return self.role != "extended"


def names_in(vault: Vault, folder: str) -> list[str]:
    try:
        return sorted(os.listdir(vault.resolve(vault.in_home(folder))))
    except (OSError, FormatError):  # Missing, or unreadable, which the index reports.
        return []


def _title(words: str) -> str:
    return words.replace("_", " ").replace("-", " ").capitalize()


def numbered_files(vault: Vault) -> list[CoreFile]:
    matches = filter(None, map(_NUMBERED.fullmatch, names_in(vault, CORE)))
    return [
        CoreFile(vault.in_home(f"{CORE}/{m[0]}"), _ROLES.get(m[1], "extended"), _title(m[2]))
        for m in sorted(matches, key=lambda match: int(match[1]))
    ]


def active_person(context: Context) -> CoreFile | None:
    """The user's own file in `people/`. With no identity at all, a lone file there is theirs."""
    vault = context.index.vault
    names = {n[:-3].lower(): n for n in names_in(vault, PEOPLE) if n.lower().endswith(".md")}
    if not names:  # Spares asking git who the user is.
        return None
    me = context.me or (next(iter(names)) if len(names) == 1 else "")
    if me not in names:
        return None
    return CoreFile(vault.in_home(f"{PEOPLE}/{names[me]}"), "person", context.name_of(me))


def core_files(context: Context) -> list[CoreFile]:
    """Those that exist, in reading order: soul, user, the active person, memory, the rest."""
    files = numbered_files(context.index.vault)
    if person := active_person(context):
        files.insert(sum(file.role in ("soul", "user") for file in files), person)
    return files


def text_of(index: Index, file: CoreFile) -> str:
    """With its frontmatter. Raises `FormatError` if the file cannot be read."""
    return read_text(index.vault.resolve(file.path)) or ""


def find_core_file(context: Context, name: str) -> CoreFile:
    """By role, number, title or file name. `user` means the active person, if there is one."""
    files, wanted = core_files(context), slug(name)
    for file in sorted(files, key=lambda file: file.role != "person"):
        file_name = file.path.rpartition("/")[2]
        names = (file.path, file_name, file_name[:-3], file_name.partition(".")[0], file.title)
        role = "user" if file.role == "person" else file.role
        if wanted in map(slug, names) or (file.in_full and wanted in (role, file.role)):
            return file
    known = ", ".join(file.role if file.in_full else slug(file.title) for file in files)
    hint = f"There are: {known}." if files else "Create them with: reverie init"
    raise NotFoundError(f"There is no core file “{name}”. {hint}")
