"""What a sub-agent is told. It reads the rules file too, so this only points the way."""

from contextlib import suppress
from datetime import date

from reverie.errors import TooSlowError
from reverie.formats.text import one_line
from reverie.index.index import Index, open_index
from reverie.vault.location import Vault

_TASKS = 5


def _under_way(index: Index) -> list[str]:
    from reverie.snapshot.work import open_tasks, task_line
    from reverie.tasks.context import Context

    context = Context(index)
    tasks = [task for task in open_tasks(context) if task.status == "in_progress"]
    return [task_line(task, context) for task in tasks[:_TASKS]]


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
