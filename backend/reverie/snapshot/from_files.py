"""The parts of the snapshot that follow from the files. Loaded only when one of them changed."""

from collections.abc import Sequence

from reverie.formats.text import one_line
from reverie.index.catalog import Catalog, from_catalog
from reverie.index.index import Index
from reverie.memory.core import core_files, numbered_files
from reverie.snapshot import journal, near_notes, status_commands, work
from reverie.snapshot.manifest import manifest
from reverie.snapshot.parts import DEFAULT_BUDGET, DEFAULT_CAP, LEAST_BUDGET, Parts
from reverie.snapshot.whole_texts import WholeTexts
from reverie.tasks.context import Context
from reverie.vault.location import Vault

# For the texts given in full. A higher cap raises it, up to where the client would drop the file.
USUAL_ROOM = 500_000
_MOST_ROOM = 3_000_000


def read_parts(
    index: Index, identity: tuple[str, str], read_lately: Sequence[str], daily_settings: str
) -> Parts:
    context = Context(index, identity)
    return from_catalog(index, lambda it: _parts(context, it, read_lately, daily_settings))


def _parts(
    context: Context, catalog: Catalog, read_lately: Sequence[str], daily_settings: str
) -> Parts:
    index, config = context.index, context.index.config
    cap = config.context_cap or DEFAULT_CAP
    texts = WholeTexts(index.vault, min(max(cap, USUAL_ROOM), _MOST_ROOM))
    core = texts.core(core_files(context))
    tasks, (places, statuses) = work.open_tasks(context, catalog), catalog.task_counts()
    entries = journal.recent_entries(context, catalog, daily_settings)
    pinned = near_notes.pinned_blocks(catalog, texts)
    warm = near_notes.warm_notes(index, catalog, tasks, read_lately, texts.given)
    blocks = [*pinned, *near_notes.warm_blocks(warm)]
    return Parts(
        user=one_line(context.name_of(context.me), 60) if context.me else "",
        core=core,
        sections=[
            work.version_section(context, catalog),
            work.tasks_section(context, tasks, statuses),
            journal.loops_section(context, catalog, entries, [] if config.context_view else tasks),
            work.changelog_section(index),
            journal.journal_section(entries),
            work.problems_section(context, catalog),
        ],
        manifest=manifest(catalog, places, [*texts.given, *(note.path for note in warm)]),
        notes="\n\n".join(["## Notes at hand", *blocks]) if blocks else "",
        given=texts.given,
        commands=status_commands.configured(index),
        budget=min(max(config.context_budget or DEFAULT_BUDGET, LEAST_BUDGET), _MOST_ROOM),
        cap=cap,
    )


def core_alone(vault: Vault) -> str:
    """What can be told without the index."""
    return WholeTexts(vault, USUAL_ROOM).core(numbered_files(vault))
