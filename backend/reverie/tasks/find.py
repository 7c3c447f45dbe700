"""Finding the one task that a user means. A guess never writes, so doubt is an error."""

from collections.abc import Callable

from reverie.errors import NotFoundError, ReverieError
from reverie.formats.task import Task, stem
from reverie.formats.text import fold
from reverie.index.index import Index


def _file_names(path: str) -> tuple[str, ...]:
    return path, path.rpartition("/")[2], stem(path)


def find_task(index: Index, name: str) -> Task:
    """The task with this id, file name or exact title."""
    for task in index.parsed(name.partition("#")[0]).tasks:
        if task.key == name:
            return task
    spellings: tuple[Callable[[str], str], ...] = (str, fold)
    for spell in spellings:
        wanted = spell(name.strip())
        found = [
            task
            for task in index.tasks
            if wanted in map(spell, (task.id, task.title, *_file_names(task.path)))
        ]
        if len(found) > 1:
            paths = ", ".join(task.key for task in found)
            raise ReverieError(f"“{name}” fits {len(found)} tasks: {paths}. Name one by its path.")
        if found:
            return found[0]
    for problem in index.problems:
        if fold(name) in map(fold, _file_names(problem.path)):
            raise ReverieError(f"{problem}. The file was left as it is.")
    raise NotFoundError(f"No task has the id, file name or title “{name}”.")
