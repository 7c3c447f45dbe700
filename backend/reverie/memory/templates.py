"""Starting texts for the core files. A hint is a comment, so a reader never takes it for a fact."""

from importlib.resources import files as package_files

from reverie.formats import dates
from reverie.formats.frontmatter_edit import new_block
from reverie.memory.core import CORE, PEOPLE, numbered_files
from reverie.vault.writing import Files

# Each file's type, name and summary. Without a name, it takes the project's.
_CORE_FILES = {
    "0.soul.md": ("soul", "", ""),
    "1.user.md": ("user", "User", ""),
    "2.memory.md": ("memory", "Memory", ""),
    "3.style_guide_and_branding.md": ("style", "Style guide", "How the product looks and sounds"),
    "4.tech_stack.md": ("tech", "Tech stack", "What it is built with, and how the parts fit"),
}


def _text(template: str, name: str, kind: str, summary: str = "") -> str:
    properties = {"name": name, "type": kind, "updated": dates.today(), "summary": summary}
    body = (package_files("reverie") / "bundled/assets/templates" / template).read_text("utf-8")
    return new_block({key: value for key, value in properties.items() if value}) + "\n" + body


def missing_core_files(files: Files) -> list[str]:
    """File names. A number is taken by a file of any name, and `people/` replaces the user file."""
    vault = files.vault
    taken = {file.path.rpartition("/")[2][0] for file in numbered_files(vault)}
    if any((vault.root / vault.in_home(PEOPLE)).glob("*.md")):
        taken.add("1")
    return [name for name in _CORE_FILES if name[0] not in taken]


def add_core_files(files: Files) -> list[str]:
    """Create those that are missing, and return their paths."""
    created = []
    for file_name in missing_core_files(files):
        kind, name, summary = _CORE_FILES[file_name]
        created.append(files.vault.in_home(f"{CORE}/{file_name}"))
        files.write(created[-1], _text(file_name, name or files.vault.name, kind, summary))
    return created


def add_person_file(files: Files, person: str) -> str:
    path = files.vault.in_home(f"{PEOPLE}/{person}.md")
    if files.read(path) is None:
        files.write(path, _text("1.user.md", person, "person"))
    return path
