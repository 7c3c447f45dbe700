"""All that the board shows at one moment."""

from dataclasses import dataclass

from reverie.board import query
from reverie.board.grid import Grid, arrange
from reverie.board.views import Scope, View, board_files, card_props, list_views
from reverie.errors import ReverieError
from reverie.formats.board_file import Settings
from reverie.formats.markup import plain
from reverie.formats.named import Named, named
from reverie.formats.problem import Problem
from reverie.formats.task import Task
from reverie.index.index import Index
from reverie.tasks.context import Context
from reverie.vault import preferences


@dataclass
class Tab:
    view: View
    count: int
    fault: str | None  # Why its filters cannot be applied.


@dataclass
class Board:
    """`tasks` are those in the `changed` files, or all of them if that is None."""

    revision: int
    changed: list[str] | None
    tasks: list[Named[Task]]
    plain_titles: dict[str, str]  # By key, for those whose title is Markdown.
    tabs: list[Tab]
    active: str
    grid: Grid
    card_props: dict[str, bool]
    card_props_scope: Scope
    problems: list[Named[Problem]]
    people: dict[str, str]
    today: str
    is_gone: bool
    is_partial: bool  # Only the first cards of each cell are among `tasks`.


_MANY_TASKS = 300
_FIRST_CARDS = 40


def _active(index: Index, views: list[View], view_id: str | None) -> View:
    wanted = (
        view_id
        or preferences.load().active_views.get(str(index.vault.root))
        or board_files(index)[1].active_view
    )
    return next((view for view in views if view.id == wanted), views[0])


def _plain_titles(tasks: list[Task]) -> dict[str, str]:
    titles = ((task, plain(task.title)) for task in tasks if task.line)
    return {task.key: title for task, title in titles if title and title != task.title}


def first_screen(index: Index) -> Board:
    """Hundreds of tasks take longer to send than the first cards should wait."""
    return board(index, None, {}, 0, may_be_partial=True)


def board(
    index: Index,
    view_id: str | None,
    drafts: dict[str, Settings],
    since: int,
    *,
    may_be_partial: bool = False,
) -> Board:
    """The board for a page that holds revision `since` and has these unsaved changes to views."""
    with index.lock:
        context, views = Context(index), list_views(index)
        active = _active(index, views, view_id)
        tabs = []
        for view in views:
            settings = view.settings | drafts.get(view.id, {})
            try:
                tasks, fault = (
                    (query.select if view is active else query.matching)(settings, context),
                    None,
                )
            except ReverieError as error:
                tasks, fault = [], str(error)
            tabs.append(Tab(view, len(tasks), fault))
            if view is active:
                grid = arrange(tasks, settings, context)
        changed = index.changed_since(since) if since else None
        sent = (
            index.tasks
            if changed is None
            else [t for path in changed for t in index.part("tasks", path)]
        )
        if is_partial := may_be_partial and len(sent) >= _MANY_TASKS and grid.layout == "board":
            keys = {key for lane in grid.cells for cell in lane for key in cell[:_FIRST_CARDS]}
            sent = [task for task in sent if task.key in keys]
        return Board(
            index.revision,
            changed,
            named(sent),
            _plain_titles(sent),
            tabs,
            active.id,
            grid,
            *card_props(index),
            named(index.problems),
            {person: context.name_of(person) for person in context.people},
            context.today,
            not index.vault.root.is_dir(),
            is_partial,
        )
