"""A vault of other tools' tasks, edited through the functions that every door calls."""

from reverie.index.index import open_index
from reverie.tasks.edit import set_fields
from reverie.tasks.find import find_task
from reverie.tasks.move import move_tasks
from reverie.vault.location import open_vault
from tests.support.vaults import read, write


class TaskFolder:
    def __init__(self, root):
        (root / ".obsidian").mkdir(parents=True)
        self.root = root
        self.index = open_index(open_vault(root))

    def put(self, path, content):
        write(self.root / path, content)
        self.index.refresh()

    def plugin(self, name, settings):
        self.put(f".obsidian/plugins/{name}/data.json", settings)

    def text(self, path):
        return read(self.root / path)

    def task(self, name):
        return find_task(self.index, name)

    def listed(self, *fields):
        rows = [tuple(getattr(task, field) for field in fields) for task in self.index.tasks]
        return rows if len(fields) > 1 else [row[0] for row in rows]

    def set(self, name, changes=(), **more):
        return set_fields(self.index, name, dict(changes) | more).result

    def drop(self, name, after=None, before=None, **changes):
        return move_tasks(self.index, {name: changes}, after, before)
