"""Skill packs: folders of Markdown that become skills in `.claude/skills/`."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reverie.errors import FormatError, NotFoundError, ReverieError
from reverie.formats import frontmatter
from reverie.formats.text import BOM, file_stem, slug, with_lf
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.install.bundled import ASSETS
from reverie.install.file_sets import install_set, remove_empty_folders, remove_set
from reverie.install.record import read_record
from reverie.vault.files import read_text
from reverie.vault.writing import Files, reading

SKILLS = ".claude/skills"
SET_PREFIX = "pack:"
_SKILL = "SKILL.md"
_BUNDLED = ASSETS / "packs"
_MOST_ENTRIES, _MOST_BYTES = 2000, 5_000_000


@dataclass
class Pack:
    name: str
    description: str
    sub_skills: list[str]
    needs: list[str]
    bundled: bool
    installed: bool = False
    outdated: bool = False
    warning: str | None = None


@dataclass
class PackSource:
    name: str
    texts: dict[str, str]  # By the path that each takes in a project.
    notices: list[str]


def bundled_names() -> list[str]:
    return sorted(folder.name for folder in _BUNDLED.iterdir() if folder.is_dir())


def find_pack(name: str) -> PackSource:
    """`name` is a bundled pack, or a folder. A bare word never means a folder by accident."""
    if slug(name) in bundled_names() and name.strip().isalpha():
        return _read_pack(_BUNDLED / slug(name))
    folder = Path(os.path.expanduser(name.strip()))
    if not name.strip() or not os.path.isdir(folder):
        known = ", ".join(bundled_names())
        raise NotFoundError(f"“{name}” is neither a pack ({known}) nor a folder.")
    pack = _read_pack(folder.resolve())
    if pack.name in bundled_names() or pack.name.split("-")[0] == "reverie":
        raise ReverieError(f"The name “{pack.name}” is Reverie's own. Rename the pack's folder.")
    return pack


def _walk(folder: Path) -> list[Path]:
    found: list[Path] = []
    for place, folders, names in os.walk(folder):
        folders[:] = [it for it in folders if it[0] != "." and it != "node_modules"]
        found += [Path(place, it) for it in (*folders, *names) if it[0] != "."]
        if len(found) > _MOST_ENTRIES:
            raise ReverieError(
                f"{folder} holds over {_MOST_ENTRIES:,} files. Choose the pack alone."
            )
    return sorted(file for file in found if file.is_symlink() or not file.is_dir())


def _read_pack(folder: Path) -> PackSource:
    """Claude Code finds only top-level skills, so `<pack>/<sub>/SKILL.md` becomes `<pack>-<sub>`."""
    name, files = file_stem(folder.name), _walk(folder)
    skills = {file.parent for file in files if file.name.lower() == _SKILL.lower()}
    pack = PackSource(name, {}, [])
    for file in files:
        skill = next((parent for parent in file.parents if parent in skills), None)
        if skill is None:
            continue
        if file.is_symlink() or file.suffix.lower() != ".md" or "\\" in str(file.name):
            pack.notices.append(f"Left out {file.relative_to(folder)}: not a plain Markdown file.")
            continue
        own_name = file_stem(skill.name).removeprefix(f"{name}-")
        inner = file.relative_to(skill).as_posix()
        inner = _SKILL if inner.lower() == _SKILL.lower() else inner
        path = f"{SKILLS}/{name if own_name == name else f'{name}-{own_name}'}/{inner}"
        if path in pack.texts:
            raise ReverieError(f"Two skills in {folder} are called “{skill.name}”. Rename one.")
        with reading(str(file)):
            pack.texts[path] = with_lf((read_text(file) or "").removeprefix(BOM))
            if inner == _SKILL:
                frontmatter.read(pack.texts[path])
        if sum(map(len, pack.texts.values())) > _MOST_BYTES:
            raise ReverieError(f"{folder} passes the limit of 5 MB for a pack.")
    if not pack.texts:
        raise ReverieError(f"{folder} is not a skill pack: there is no {_SKILL} in it.")
    return pack


def _described(name: str, texts: dict[str, str]) -> Pack:
    main = f"{SKILLS}/{name}/{_SKILL}"
    try:
        head = frontmatter.read(texts.get(main, ""))
    except FormatError:  # Only a record that was edited by hand can hold such a text.
        head = frontmatter.read("")
    skills = [Path(path).parent.name for path in texts if path.endswith(_SKILL) and path != main]
    # A pack may also keep its parts as plain files that its main skill points to.
    parts = [Path(path).stem for path in texts if path != main and Path(path).stem != "README"]
    return Pack(
        name,
        description=(head.string("description") or "").split(" Use ")[0],
        sub_skills=[it.removeprefix(f"{name}-") for it in skills or parts],
        needs=[slug(it) for it in head.strings("requires")],
        bundled=name in bundled_names(),
    )


def list_packs(files: Files) -> list[Pack]:
    """The bundled packs, then those installed from a folder."""
    sets = read_record(files).sets.items()
    installed = {it[len(SET_PREFIX) :]: texts for it, texts in sets if it.startswith(SET_PREFIX)}
    shipped = {name: find_pack(name).texts for name in bundled_names()}
    packs = []
    for name, texts in (shipped | installed | shipped).items():
        packs.append(pack := _described(name, texts))
        pack.installed = name in installed
        pack.outdated = pack.installed and installed[name] != texts
        if pack.installed and (missing := [it for it in pack.needs if it not in installed]):
            pack.warning = f"The {name} pack needs {' and '.join(missing)}, which is not installed."
    return packs


def install_pack(files: Files, pack: PackSource, *, restore: bool = True) -> list[str]:
    """Install or update, inside a transaction. Returns notices."""
    name = SET_PREFIX + pack.name
    sets = read_record(files).sets
    _stay_in_skills(files, [*pack.texts, *sets.get(name, {})])
    for other, texts in sets.items():
        if other != name and (shared := texts.keys() & pack.texts.keys()):
            raise ReverieError(f"{min(shared)} belongs to “{other}”. Rename the pack's folder.")
    return pack.notices + install_set(files, name, pack.texts, restore=restore)


def _remove_pack(files: Files, name: str) -> list[str]:
    sets = read_record(files).sets
    if (key := SET_PREFIX + slug(name)) not in sets:
        raise NotFoundError(f"No pack called “{name}” is installed.")
    _stay_in_skills(files, list(sets[key]))
    return remove_set(files, key)


def _stay_in_skills(files: Files, paths: Sequence[str]) -> None:
    """A link in the skills folder, or a stranger's record, must not lead a pack elsewhere."""
    for path in paths:
        with reading(path):
            if not files.vault.resolve(path).is_relative_to(files.vault.resolve(SKILLS)):
                raise FormatError(f"it leads out of {SKILLS}")


def change_packs(
    index: Index, add: Sequence[str] = (), remove: Sequence[str] = ()
) -> Saved[list[str]]:
    """All or nothing. Adding a pack that is installed updates it. Returns notices."""
    sources = [find_pack(name) for name in add]

    def work(files: Files) -> list[str]:
        notices = [notice for name in remove for notice in _remove_pack(files, name)]
        return notices + [notice for pack in sources for notice in install_pack(files, pack)]

    saved = save(index, work)
    remove_empty_folders(index.vault, [it.path for it in saved.changes if it.after is None])
    return saved
