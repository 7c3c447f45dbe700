"""Notes marked `type: task`. No tool owns them, so new values are spelled as the vault has them."""

from datetime import datetime

from reverie.formats import frontmatter, own_task
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.frontmatter_edit import set_keys
from reverie.formats.sources.base import Example, Found, Values
from reverie.formats.sources.draft import Draft
from reverie.formats.sources.own import OwnTasks
from reverie.formats.sources.property_notes import PropertyNotes
from reverie.formats.task import STATUSES, Rice, Task, stem

_AS_IN_OWN_TASKS = (*Rice._fields, "rice", "custom")
# Spellings that go together, in the order of `STATUSES`.
_VOCABULARIES = (
    ("todo", "in-progress", "in-review", "done"),
    ("open", "in-progress", "in-review", "done"),
    ("todo", "doing", "review", "done"),
    ("To Do", "In Progress", "In Review", "Done"),
    STATUSES,
)


class TypedNotes(PropertyNotes):
    name = "note"
    label = "Task note"
    fields = OwnTasks.fields
    keys = {  # noqa: RUF012
        **{it: (it,) for it in ("id", "description", "status", "priority", "urgency", "version")},
        "title": ("title", "name"),
        "tags": ("tags", "tag"),
        "assignees": ("assignees", "assignee"),
        "start": ("start", "start_date", "scheduled"),
        "due": ("due", "due_date", "deadline"),
        "created": ("created", "created_at"),
        "updated": ("updated", "updated_at", "modified"),
        "parent": ("parent", "parent_task"),
        "feature": ("feature", "related_feature"),
    }

    def read(self, path: str, block: Frontmatter) -> Found | None:
        if not block.has("type"):
            return None
        if all(
            it.strip("[]").lower() != "task"
            for it in (*block.strings("type"), block.string("type") or "")
        ):
            return None
        found, own = self.task_of(path, block), own_task.read(path, block)[0]
        task = found.tasks[0]._replace(**{field: getattr(own, field) for field in _AS_IN_OWN_TASKS})
        return found._replace(tasks=[task])

    def edit(self, draft: Draft, task: Task, values: Values, example: Example) -> None:
        plain = {field: it for field, it in values.items() if field not in _AS_IN_OWN_TASKS}
        if plain.get("title") == stem(task.path):
            plain["title"] = None
        super().edit(draft, task, plain, example)
        others = {field: it for field, it in values.items() if field not in plain}
        draft.text = own_task.edit(draft.text, task, others)

    def written(
        self, task: Task, block: Frontmatter, field: str, value: str, example: Example
    ) -> str:
        old = block.string(self.key(block, field)) or ""
        word = old.strip("[]")
        if field in ("status", "priority", "urgency"):
            if used := self.as_others_write(field, value, example):
                return used
            if value in STATUSES:
                fitting = (
                    it for form in (word, word.lower()) for it in _VOCABULARIES if form in it
                )
                value = next(fitting, _VOCABULARIES[0])[STATUSES.index(value)]
            if word[:1].isupper():
                value = value.upper() if word.isupper() else value[0].upper() + value[1:]
        elif field != "parent":
            return super().written(task, block, field, value, example)
        return value if word == old else f"[[{value}]]"

    def touch(self, text: str) -> str:
        """Only a stamp that is there, and to the same precision."""
        block = frontmatter.read(text)
        key = self.key(block, "updated")
        old, now = block.string(key) or "", datetime.now().isoformat(timespec="seconds")
        if len(old) not in (10, 16, 19) or old[4] != "-":
            return text
        return set_keys(text, {key: now.replace("T", old[10:11])[: len(old)]})
