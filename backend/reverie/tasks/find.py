"""Finding the one task that a user means. A guess never writes, so doubt is an error."""

from collections.abc import Callable

from reverie.errors import NotFoundError, ReverieError
from reverie.formats.task import Task, stem
from reverie.formats.text import fold
from reverie.index.index import Index


def _file_names(path: str) -> tuple[str, ...]:
    return path, path.rpartition("/")[2], stem(path)


def _names(task: Task) -> tuple[str, ...]:
    files = (f"{task.path}:{task.line}",) if task.line else _file_names(task.path)
    return task.id, task.title, *files


def _by_key(index: Index, path: str) -> dict[str, Task]:
    return index.derived(
        ("tasks by key", path), lambda: {t.key: t for t in index.part("tasks", path)}
    )


def stale(path: str) -> NotFoundError:
    return NotFoundError(
        f"{path} has changed, and that task is no longer there as it was listed. Nothing was saved."
    )


def find_task(index: Index, name: str) -> Task:
    """The task with this id, file name or exact title."""
    key = index.vault.as_listed(name)
    for path in (key, key.rpartition("#")[0]):
        if path in index.stamps and (task := _by_key(index, path).get(key)):
            return task
    spellings: tuple[Callable[[str], str], ...] = (str, fold)
    for spell in spellings:
        wanted = spell(name.strip())
        found = [task for task in index.tasks if wanted in map(spell, _names(task))]
        if len(found) > 1:
            paths = ", ".join(f"{t.path}:{t.line}" if t.line else t.path for t in found)
            raise ReverieError(f"“{name}” fits {len(found)} tasks: {paths}. Name one by its path.")
        if found:
            return found[0]
    for problem in index.problems:
        if fold(name) in map(fold, _file_names(problem.path)):
            raise ReverieError(f"{problem}. The file was left as it is.")
    if (path := name.rpartition("#")[0]) in index.stamps:
        raise stale(path)
    raise NotFoundError(f"No task has the id, file name or title “{name}”.")
