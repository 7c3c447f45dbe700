"""Reverie's own tasks. The source also keeps the others out of the home."""

from reverie.formats import own_task
from reverie.formats.dates import today
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.sources.base import Example, Found, Source, Values
from reverie.formats.sources.draft import Draft
from reverie.formats.task import Rice, Task
from reverie.vault import location


class OwnTasks(Source):
    name = own_task.SOURCE
    label = "Reverie"
    fields = frozenset(
        {"title", "description", "status", "priority", "urgency", "tags", "assignees", "version"}
        | {"start", "due", "parent", "feature", "custom", *Rice._fields}
    )
    required = ("title", "status", "priority", "urgency")

    def read(self, path: str, block: Frontmatter) -> Found | None:
        top, _, in_home = path.partition("/")
        if top != self.settings.home:
            return None
        if in_home.rpartition("/")[0] != location.STATE:
            return Found()
        task, problems = own_task.read(path, block)
        return Found([task], problems)

    def edit(self, draft: Draft, task: Task, values: Values, example: Example) -> None:
        draft.text = own_task.edit(draft.text, task, values)

    def touch(self, text: str) -> str:
        return own_task.touch(text, today())
