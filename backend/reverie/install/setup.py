"""Connecting a project to Claude Code, keeping that current, and taking it back."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from reverie.errors import ReverieError
from reverie.formats.frontmatter import body_start
from reverie.install import command_link, entries
from reverie.install.bundled import ASSETS
from reverie.install.code_checks import approved_checks
from reverie.install.code_tools import detect_checks
from reverie.install.entries import Entries
from reverie.install.file_sets import files_below, install_set, remove_empty_folders, remove_set
from reverie.install.new_vault import init_vault
from reverie.install.originals import add_entries, remove_entries
from reverie.install.packs import SET_PREFIX, bundled_names, find_pack, install_pack, list_packs
from reverie.install.project_facts import ProjectFacts, detect_facts
from reverie.install.record import RECORD, Record, read_record, write_record
from reverie.memory.core import CORE
from reverie.memory.knowledge import write_to_section
from reverie.memory.templates import add_core_files
from reverie.snapshot import rules_file
from reverie.vault import location
from reverie.vault.approvals import main_checkout, set_approved
from reverie.vault.location import Vault
from reverie.vault.writing import Change, Files, reading, transact

_BASE = "reverie"
_SAYS_NOTHING = re.compile(r"(?m)^(?:#+ .*|<!--.*-->)")
_PURPOSES = {
    entries.SETTINGS: "the hooks",
    entries.MCP_CONFIG: "the MCP server",
    entries.AGENTS: "a pointer for other agents",
}

Work = Callable[[Files], list[str]]  # Returns notices.


@dataclass
class SetupChoices:
    pointer: bool = False
    checks: bool = True
    packs: Sequence[str] = ()


@dataclass
class SetupStep:
    verb: str
    subject: str
    purpose: str = ""

    def __str__(self) -> str:
        return f"{self.verb:8}{self.subject}{f'  ({self.purpose})' if self.purpose else ''}"


@dataclass
class SetupReport:
    steps: list[SetupStep] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


class _Preview(Files):
    def commit(self) -> list[Change]:
        return [change for change in self._staged.values() if change.before != change.after]


def missing_hooks(vault: Vault) -> list[str]:
    files = Files(vault)
    hooked = [
        event
        for path in (entries.SETTINGS, entries.LOCAL_SETTINGS)
        for event in _hooked(files, path)
    ]
    return [event for event in entries.HOOKS if event not in hooked]


def is_set_up(vault: Vault) -> bool:
    return len(missing_hooks(vault)) < len(entries.HOOKS) or _BASE in read_record(Files(vault)).sets


def standing(vault: Vault) -> Literal["absent", "outdated", "current"]:
    if not is_set_up(vault):
        return "absent"
    return "outdated" if update(vault, preview=True).steps else "current"


def set_up(vault: Vault, choices: SetupChoices, *, preview: bool = False) -> SetupReport:
    if vault.root == Path.home().resolve():
        raise ReverieError(
            "In your home folder, setup would change Claude Code for every project. "
            "Run it in a project's folder."
        )
    facts = detect_facts(vault)

    def work(files: Files) -> list[str]:
        _add_core_files(files, facts)
        return _install(files, choices, restore=True)

    if not preview and not vault.has_home:
        _carry_out(vault, work, preview=True)  # A refusal must not leave a home behind.
        # In a folder of notes, all of it stays indexed. A code project's READMEs are not memory.
        init_vault(vault, whole_vault=not facts.stack)
    report = _carry_out(vault, work, preview=preview)
    checks = detect_checks(vault) if choices.checks else []
    before = approved_checks(vault)
    report.steps += [
        SetupStep("allow", str(it), "after each edit") for it in checks if it not in before
    ]
    report.steps += [SetupStep("stop", str(it)) for it in before if it not in checks]
    if not preview:
        set_approved(vault, "checks", [list(check) for check in checks])
    link, warning = command_link.examine_reach()
    if link:
        report.steps.append(SetupStep("link", str(link), "so that the hooks find this install"))
        if not preview:
            command_link.make_link(link)
    report.notices += [warning] if warning else []
    return report


def update(vault: Vault, *, preview: bool = False) -> SetupReport:
    """Approves nothing, and brings back nothing that the user removed."""
    if not is_set_up(vault):
        raise ReverieError(f"Reverie is not set up in {vault.root}. Run: reverie setup")
    return _carry_out(
        vault, lambda it: _install(it, SetupChoices(), restore=False), preview=preview
    )


def uninstall(vault: Vault, *, preview: bool = False) -> SetupReport:
    def work(files: Files) -> list[str]:
        notices = [it for name in read_record(files).sets for it in remove_set(files, name)]
        write_record(files, Record())
        remove_entries(files)
        for path in (rules_file.SNAPSHOT, rules_file.IGNORE):
            files.write(path, None)
        return notices + [
            f"Your own {event} hook in {path} still calls Reverie."
            for path in (entries.SETTINGS, entries.LOCAL_SETTINGS)
            for event in _hooked(files, path)
        ]

    report = _carry_out(vault, work, preview=preview)
    if not preview and main_checkout(vault.root) == vault.root:
        set_approved(vault, "checks", [])
        set_approved(vault, "status", [])
    return report


def _hooked(files: Files, path: str) -> list[str]:
    with reading(path):
        return entries.hooked_events(files.read(path))


def _carry_out(vault: Vault, work: Work, *, preview: bool) -> SetupReport:
    files = _Preview(vault)
    notices, changes = work(files), files.commit()
    if changes and not preview:
        notices, changes = transact(vault, work)
        remove_empty_folders(vault, [change.path for change in changes if change.after is None])
    steps = [
        SetupStep(_verb(change), change.path, _purpose(vault, change.path))
        for change in changes
        if not change.path.startswith(vault.in_home(location.LOCAL))
    ]
    return SetupReport(steps, notices)


def _verb(change: Change) -> str:
    return "create" if change.before is None else "remove" if change.after is None else "change"


def _purpose(vault: Vault, path: str) -> str:
    if path.startswith(vault.in_home(f"{CORE}/")):
        return "the start of the core memory"
    return "what was installed" if path == vault.in_home(RECORD) else _PURPOSES.get(path, "")


def _install(files: Files, choices: SetupChoices, *, restore: bool) -> list[str]:
    record = read_record(files)
    ours = Entries(record.entries, restore)
    add_entries(files, entries.SETTINGS, lambda text: entries.with_hooks(text, ours))
    add_entries(files, entries.MCP_CONFIG, lambda text: entries.with_server(text, ours))
    if choices.pointer or "pointer" in record.entries:
        pointer, home = Entries(record.entries, choices.pointer), files.vault.home
        add_entries(files, entries.AGENTS, lambda text: entries.with_pointer(text, pointer, home))
    write_record(files, record)
    notices = install_set(files, _BASE, files_below(ASSETS / "claude"), restore=restore)
    installed = [name for name in bundled_names() if SET_PREFIX + name in record.sets]
    for pack in dict.fromkeys([*installed, *choices.packs]):
        notices += install_pack(files, find_pack(pack), restore=restore)
    return notices + [pack.warning for pack in list_packs(files) if pack.warning]


def _add_core_files(files: Files, facts: ProjectFacts) -> None:
    """Only at the first setup, and the facts go only into files that hold nothing yet."""
    if _BASE in read_record(files).sets:
        return
    add_core_files(files)
    identity = f"{facts.name}: {facts.description}" if facts.description else facts.name
    listed = {"Stack": facts.stack, "Commands": facts.commands}
    known = {
        "0.soul.md": {"Identity": identity},
        "4.tech_stack.md": {
            name: "\n".join(f"- {it}" for it in lines) for name, lines in listed.items()
        },
    }
    for name, sections in known.items():
        path = files.vault.in_home(f"{CORE}/{name}")
        text = files.read(path)
        if text and not _SAYS_NOTHING.sub("", text[body_start(text) :]).strip():
            for section in filter(sections.get, sections):
                write_to_section(files, path, section, sections[section])
