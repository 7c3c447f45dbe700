"""Starting texts for the core files. A hint is a comment, so a reader never takes it for a fact."""

from importlib.resources import files as package_files

from reverie.formats import dates
from reverie.formats.frontmatter_edit import new_block
from reverie.formats.task import stem
from reverie.memory.core import CORE, PEOPLE, names_in, numbered_files
from reverie.vault.location import Vault
from reverie.vault.writing import Files

_USER = "1.user.md"
# Each file's type, name and summary. Without a name, it takes the project's.
_CORE_FILES = {
    "0.soul.md": ("soul", "", ""),
    _USER: ("user", "User", ""),
    "2.memory.md": ("memory", "Memory", ""),
    "3.style_guide_and_branding.md": ("style", "Style guide", "How the product looks and sounds"),
    "4.tech_stack.md": ("tech", "Tech stack", "What it is built with, and how the parts fit"),
}


def _text(template: str, name: str, kind: str, summary: str = "") -> str:
    properties = {"name": name, "type": kind, "updated": dates.today(), "summary": summary}
    body = (package_files("reverie") / "bundled/assets/templates" / template).read_text("utf-8")
    return new_block({key: value for key, value in properties.items() if value}) + "\n" + body


def missing_core_files(vault: Vault, me: str | None = None) -> dict[str, str]:
    """Each path and its template. Where there are `people/`, `me` gets a file there instead."""
    taken = {file.path.rpartition("/")[2][0] for file in numbered_files(vault)}
    missing = {}
    if people := {name.lower() for name in names_in(vault, PEOPLE) if name.lower().endswith(".md")}:
        taken.add(_USER[0])
        if me and f"{me}.md" not in people:
            missing[vault.in_home(f"{PEOPLE}/{me}.md")] = _USER
    return {vault.in_home(f"{CORE}/{it}"): it for it in _CORE_FILES if it[0] not in taken} | missing


def add_core_files(files: Files, me: str | None = None) -> list[str]:
    """Create those that are missing, and return their paths."""
    missing = missing_core_files(files.vault, me)
    for path, template in missing.items():
        kind, name, summary = _CORE_FILES[template]
        if not path.endswith(template):
            kind, name = "person", stem(path)
        files.write(path, _text(template, name or files.vault.name, kind, summary))
    return list(missing)
