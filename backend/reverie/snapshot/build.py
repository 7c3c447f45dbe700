"""All that an agent is told at the start of a session."""

from datetime import date
from typing import NamedTuple

from reverie.index.index import Index
from reverie.sleep.state import read_state
from reverie.snapshot import dreamt, lately, status_commands
from reverie.snapshot.parts import DEFAULT_BUDGET, DEFAULT_CAP, Parts
from reverie.snapshot.repository import Repository
from reverie.snapshot.sections import fitted, kilobytes, size_of
from reverie.vault.location import Vault
from reverie.vault.scan import read_leniently
from reverie.vault.version_check import newer_version

CORE, PULSE, MANIFEST, NOTES, ON_DEMAND = "core", "pulse", "manifest", "notes", "on demand"

_ON_DEMAND = """## On demand

Search the notes, tasks and changelog with `reverie recall "WORDS"` before you explore the code or
decide something, and read any file named above. Keep tasks current with `reverie tasks`.
"""


class Snapshot(NamedTuple):
    layers: list[tuple[str, str]]  # Their texts, joined, are the whole.
    given: list[str]  # The files that it holds in full.
    budget: int = DEFAULT_BUDGET
    cap: int = DEFAULT_CAP
    warning: str | None = None

    @property
    def text(self) -> str:
        return "".join(text for _, text in self.layers)


def _title(vault: Vault) -> str:
    return (
        f"# Project memory: {vault.name}\n\n"
        f"As of {date.today()}; it replaces any earlier copy. Paths are from the project's root."
    )


def _layers(texts: dict[str, str]) -> list[tuple[str, str]]:
    """A file's name can hold half of a surrogate pair, which no output can."""
    return [
        (name, text.encode(errors="replace").decode() + ("" if name == ON_DEMAND else "\n\n"))
        for name, text in texts.items()
        if text
    ]


def build_snapshot(index: Index, repository: Repository | None = None) -> Snapshot:
    """It writes nothing in the vault, and runs no program but git."""
    vault = index.vault
    repository = repository or Repository(vault)
    state, daily = read_state(vault), read_leniently(vault, ".obsidian/daily-notes.json")
    read, identity = lately.read_lately(vault, state), repository.identity()

    def compute() -> Parts:
        from reverie.snapshot.from_files import read_parts

        return read_parts(index, identity, read, daily)

    key = date.today().isoformat(), identity, read, daily
    parts = index.remembered("snapshot", key, compute)
    sections = [
        *parts.sections,
        *lately.sections(index, state),
        dreamt.section(index),
        *repository.sections(),
        *status_commands.sections(vault, parts.commands),
    ]
    heading = f"## Pulse\n\nToday is {date.today():%A %Y-%m-%d}."
    heading += f" The user is {parts.user}." if parts.user else ""
    if newer := newer_version():
        heading += f" Reverie {newer} is out; the user can run `reverie upgrade`."
    pulse = f"{heading}\n\n{fitted(sections, parts.budget // 4 - size_of(heading) - 5)}"
    texts = {
        CORE: f"{_title(vault)}\n\n{parts.core}",
        PULSE: pulse,
        MANIFEST: parts.manifest,
        NOTES: parts.notes,
        ON_DEMAND: _ON_DEMAND,
    }
    warning = None
    if sum(map(size_of, texts.values())) > parts.cap:
        warning = (
            f"The snapshot is over its cap of {kilobytes(parts.cap)}, and every session pays for it."
            " Shorten the core files or unpin notes."
        )
        texts[ON_DEMAND] += f"\nWarning: {warning}\n"
    return Snapshot(_layers(texts), parts.given, parts.budget, parts.cap, warning)


def snapshot_text(index: Index) -> str:
    return build_snapshot(index).text


def early_snapshot(vault: Vault) -> Snapshot:
    """For a session that cannot wait for the index."""
    from reverie.snapshot.from_files import core_alone

    texts = {CORE: f"{_title(vault)}\n\n{core_alone(vault)}", ON_DEMAND: _ON_DEMAND}
    warning = "The vault was still being indexed. Run `reverie snapshot` for its tasks and notes."
    return Snapshot(_layers(texts), [], warning=warning)
