"""Installing, updating and removing named sets of files, keeping what the user made of them."""

import re
from collections.abc import Mapping
from pathlib import Path

from reverie.formats.merge import merge, with_line_ends
from reverie.formats.text import BOM, newline_of, with_lf
from reverie.install.record import read_record, write_record
from reverie.vault.location import Vault
from reverie.vault.writing import Files

# The record may be a stranger's, so it cannot name a file anywhere else for removal.
_OURS_TO_MANAGE = re.compile(r"\.claude/(skills|agents|commands)(/[^./\\][^/\\]*)+")


def files_below(folder: Path) -> dict[str, str]:
    """A folder of shipped files, by the path that each takes in a project."""
    return {
        f".claude/{file.relative_to(folder).as_posix()}": file.read_text("utf-8")
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }


def install_set(
    files: Files, name: str, texts: Mapping[str, str], *, restore: bool = True
) -> list[str]:
    """Install or update. Without `restore`, a deleted file stays deleted. Returns notices."""
    record = read_record(files)
    before, installed, notices = record.sets.get(name, {}), {}, []
    for path, shipped in texts.items():
        base, now = before.get(path), files.read(path)
        if now is None:
            if restore or base is None:
                files.write(path, shipped)
            installed[path] = shipped
        elif _plain(now) == shipped:
            installed[path] = shipped
        elif base is None:
            notices.append(f"Kept your own {path}. Remove it and run this again to get Reverie's.")
        elif (merged := merge(base, _plain(now), shipped)) is None:
            installed[path] = base
            notices.append(
                f"Kept {path}: the new version changes lines that you edited. "
                "To take it, delete the file and run: reverie setup"
            )
        else:
            installed[path] = shipped
            marked = BOM * now.startswith(BOM) + merged
            files.write(path, with_line_ends(now, marked, newline_of(now)))
    notices += _remove(files, {path: base for path, base in before.items() if path not in texts})
    record.sets[name] = installed
    write_record(files, record)
    return notices


def remove_set(files: Files, name: str) -> list[str]:
    """Files that the user edited stay. Returns notices."""
    record = read_record(files)
    notices = _remove(files, record.sets.pop(name, {}))
    write_record(files, record)
    return notices


def remove_empty_folders(vault: Vault, removed: list[str]) -> None:
    """Call it after the transaction, with the paths of the files that are gone."""
    for path in removed:
        for folder in Path(path).parents[:-1] if path.startswith(".claude/") else ():
            try:
                (vault.root / folder).rmdir()
            except OSError:  # Something else is in it.
                break


def _plain(text: str) -> str:
    return with_lf(text.removeprefix(BOM))


def _remove(files: Files, shipped: Mapping[str, str]) -> list[str]:
    notices = []
    for path, base in shipped.items():
        now = files.read(path) if _OURS_TO_MANAGE.fullmatch(path) else None
        if now is not None and _plain(now) == base:
            files.write(path, None)
        elif now is not None:
            notices.append(f"Kept {path}, because you edited it.")
    return notices
