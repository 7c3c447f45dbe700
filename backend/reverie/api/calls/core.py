"""The core files, on the Memory page."""

from dataclasses import dataclass

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.index.saving import Saved, save
from reverie.memory import templates
from reverie.memory.core import core_files
from reverie.tasks.context import Context


@dataclass
class CoreRow:
    path: str
    role: str
    title: str
    in_full: bool
    summary: str


@dataclass
class CoreListing:
    files: list[CoreRow]
    missing: list[str]  # The paths that `core/create` would write.


@call("core/list")
def list_files(live: LiveVault) -> CoreListing:
    index, context = live.index, Context(live.index)
    rows = []
    for file in core_files(context):
        note = index.part("note", file.path)
        rows.append(CoreRow(*file, file.in_full, note.description if note else ""))
    return CoreListing(rows, list(templates.missing_core_files(live.vault, context.me)))


@call("core/create")
def create(live: LiveVault) -> Saved[list[str]]:
    me = Context(live.index).me
    return save(live.index, lambda files: templates.add_core_files(files, me))
