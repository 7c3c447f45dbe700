"""The pulse's account of the work: the version, open tasks and the changelog."""

import re
from collections import Counter

from reverie.errors import ReverieError
from reverie.formats.task import Task
from reverie.formats.text import fold, one_line
from reverie.index.catalog import Catalog
from reverie.index.index import Index
from reverie.snapshot.sections import Section
from reverie.tasks.context import Context
from reverie.vault import location

_TASKS = 60
_DESCRIBED_TASKS = 10
_ENTRIES = 5
_PROBLEMS = 5


def open_tasks(context: Context, catalog: Catalog) -> list[Task]:
    """As many as the pulse lists, the most pressing first."""
    return catalog.open_tasks(context.today, context.me, _TASKS)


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


def tasks_section(context: Context, tasks: list[Task], statuses: Counter[str]) -> Section:
    """`tasks` are the first open ones. A view that the user chose takes their place."""
    title, rest, lines = "Open tasks", "`reverie tasks list`", []
    if name := context.index.config.context_view:
        from reverie.board.query import select
        from reverie.board.views import find_view, list_views

        try:
            view = find_view(list_views(context.index), name)
            tasks, title = select(view.settings, context), f"Tasks in “{one_line(view.name, 60)}”"
            statuses = Counter(task.status for task in tasks)
            rest = f"`reverie tasks list --view {one_line(view.id, 60)}`"
        except ReverieError as error:
            lines = [f"Tell the user that context_view is not used: {one_line(str(error), 200)}"]
    counts = statuses.most_common(4)
    if others := statuses.total() - sum(count for _, count in counts):
        counts.append(("other", others))
    title += f" ({', '.join(f'{n:,} {one_line(it, 20)}' for it, n in counts)})" if tasks else ""
    details = [""] * len(lines) + [_description(task) for task in tasks[:_DESCRIBED_TASKS]]
    lines += [task_line(task, context) for task in tasks[:_TASKS]] or ["None."]
    return Section(title, lines, 12, rest, max(statuses.total() - _TASKS, 0), details)


def version_section(context: Context, catalog: Catalog) -> Section:
    def active() -> list[tuple[str, str]]:
        version = context.current_version
        return [(it.version, it.summary) for it in context.releases if it.version == version][:1]

    index, lines = context.index, []
    files = location.RELEASES, location.ACTIVE_VERSION
    for version, summary in index.remembered("active version", None, active, files):
        done, count = catalog.progress(version)
        line = f"{one_line(version, 60)}: {done} of {count} tasks done. {one_line(summary, 200)}"
        lines.append(line.strip())
    return Section(f"Active version (`{index.vault.in_home(location.RELEASES)}`)", lines, 10, "")


def changelog_section(index: Index) -> Section:
    def latest() -> list[str]:
        from reverie.memory.changelog import entries_of

        return [
            "- "
            + one_line(f"{it.date} {it.type}{it.scope and f'({it.scope})'}: {it.headline}", 220)
            for it in entries_of(index)[:_ENTRIES]
        ]

    lines = index.remembered("latest changes", None, latest, [location.CHANGELOG])
    source = index.vault.in_home(location.CHANGELOG)
    return Section(f"Recent changelog (`{source}`)", lines, 4, "`reverie changelog list`")


def problems_section(context: Context, catalog: Catalog) -> Section:
    problems = context.index.problems_among(catalog.with_problems())
    lines = [f"- {one_line(str(problem), 220)}" for problem in problems[:_PROBLEMS]]
    title = "Files that Reverie cannot read"
    return Section(title, lines, 4, "`reverie doctor`", len(problems) - len(lines))
