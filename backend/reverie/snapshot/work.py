"""The pulse's account of the work: the version, open tasks and the changelog."""

import re
from collections import Counter

from reverie.board.query import select
from reverie.board.views import find_view, list_views
from reverie.errors import ReverieError
from reverie.formats.dates import add_days
from reverie.formats.task import COMPLETED, LEVELS, Task
from reverie.formats.text import fold, one_line
from reverie.memory.changelog import entries_of
from reverie.snapshot.sections import Section
from reverie.tasks.context import Context
from reverie.vault import location

_TASKS = 60
_DESCRIBED_TASKS = 10
_ENTRIES = 5
_PROBLEMS = 5
_SOON_DAYS = 7
_STATUS_ORDER = {"in_progress": 0, "in_review": 1}


def open_tasks(context: Context) -> list[Task]:
    """Overdue and the user's own first; then those under way, due soon, or of high priority."""
    today, soon, me = context.today, add_days(context.today, _SOON_DAYS), context.me
    levels: dict[str | None, int] = {level: place for place, level in enumerate(LEVELS)}

    def order(task: Task) -> tuple[object, ...]:
        due = task.due or "9999"
        is_late, is_mine = due < today, me in task.assignees
        stage = _STATUS_ORDER.get(task.status, 2)
        return not is_late, not is_mine, stage, due > soon, levels.get(task.priority, 2), due

    return sorted((task for task in context.index.tasks if task.is_open), key=order)


def task_line(task: Task, context: Context) -> str:
    is_late = task.due and task.due < context.today and task.is_open
    facts = (
        task.status,
        task.priority != "medium" and task.priority,
        task.due and f"{'OVERDUE since' if is_late else 'due'} {task.due}",
        " & ".join(map(context.name_of, task.assignees)),
    )
    listed = one_line(", ".join(fact for fact in facts if fact), 140)
    return f"- {one_line(task.title, 120)} ({listed}) `{task.key}`"


def _description(task: Task) -> str:
    prose = re.sub(r"(?m)^#+ .*", "", task.description)
    return one_line(prose, 160) if fold(prose) != fold(task.title) else ""


def tasks_section(context: Context, tasks: list[Task]) -> Section:
    """`tasks` are the open ones, in order. A view that the user chose takes their place."""
    title, rest, lines = "Open tasks", "`reverie tasks list`", []
    if name := context.index.config.context_view:
        try:
            view = find_view(list_views(context.index), name)
            tasks, title = select(view.settings, context), f"Tasks in “{one_line(view.name, 60)}”"
            rest = f"`reverie tasks list --view {one_line(view.id, 60)}`"
        except ReverieError as error:
            lines = [f"Tell the user that context_view is not used: {one_line(str(error), 200)}"]
    counts = Counter(task.status for task in tasks).most_common(4)
    title += f" ({', '.join(f'{n:,} {one_line(it, 20)}' for it, n in counts)})" if tasks else ""
    details = [""] * len(lines) + [_description(task) for task in tasks[:_DESCRIBED_TASKS]]
    lines += [task_line(task, context) for task in tasks[:_TASKS]] or ["None."]
    return Section(title, lines, 12, rest, max(len(tasks) - _TASKS, 0), details)


def version_section(context: Context) -> Section:
    lines, source = [], context.index.vault.in_home(location.RELEASES)
    if version := context.current_version:
        release = next(it for it in context.releases if it.version == version)
        tasks = [
            it for it in context.index.tasks if it.version and fold(it.version) == fold(version)
        ]
        done = sum(task.status == COMPLETED for task in tasks)
        summary = one_line(release.summary, 200)
        lines = [f"{one_line(version, 60)}: {done} of {len(tasks)} tasks done. {summary}".strip()]
    return Section(f"Active version (`{source}`)", lines, 10, "")


def changelog_section(context: Context) -> Section:
    lines = [
        "- " + one_line(f"{it.date} {it.type}{it.scope and f'({it.scope})'}: {it.headline}", 220)
        for it in entries_of(context.index)[:_ENTRIES]
    ]
    source = context.index.vault.in_home(location.CHANGELOG)
    return Section(f"Recent changelog (`{source}`)", lines, 4, "`reverie changelog list`")


def problems_section(context: Context) -> Section:
    problems = context.index.problems
    lines = [f"- {one_line(str(problem), 220)}" for problem in problems[:_PROBLEMS]]
    title = "Files that Reverie cannot read"
    return Section(title, lines, 4, "`reverie doctor`", len(problems) - len(lines))
