"""What a sub-agent is told. It reads the rules file too, so this only points the way."""

from contextlib import suppress
from datetime import date

from reverie.errors import TooSlowError
from reverie.formats.text import one_line
from reverie.index.index import Index, open_index
from reverie.vault.location import Vault

_TASKS = 5


def _under_way(index: Index) -> list[str]:
    from reverie.index.catalog import from_catalog
    from reverie.snapshot.work import task_line
    from reverie.tasks.context import Context

    context = Context(index)
    today, me = context.today, context.me
    tasks = from_catalog(index, lambda it: it.open_tasks(today, me, _TASKS, started=True))
    return [task_line(task, context) for task in tasks]


def briefing(vault: Vault, seconds: float) -> str:
    lines = [
        f"The project {one_line(vault.name)} keeps its memory in `{vault.home}/`: its rules and "
        "decisions in `core/`, research in `knowledge/`, tasks in `state/`. Before you search the "
        'code, try `reverie recall "WORDS"`. Put anything worth remembering in your report.'
    ]
    with suppress(TooSlowError):
        index = open_index(vault, seconds)
        tasks = index.remembered("briefing", str(date.today()), lambda: _under_way(index))
        lines += ["Under way:", *tasks] if tasks else []
    return "\n".join(lines)
