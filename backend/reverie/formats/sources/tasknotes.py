"""The TaskNotes plugin: one note for each task, marked by a tag or a property."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from reverie.formats import frontmatter
from reverie.formats.dates import add_days, today
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.frontmatter_edit import set_keys
from reverie.formats.sources.base import Example, Found, ToolSettings, Values
from reverie.formats.sources.draft import Draft
from reverie.formats.sources.property_notes import Offered, PropertyNotes, offered_levels
from reverie.formats.task import COMPLETED, StatusColumn, Task, status_named, stem
from reverie.formats.text import split_commas
from reverie.formats.yaml_style import Bare
from reverie.lazy import cached_property

# Each field's name in `fieldMapping`, and its key unless that says otherwise.
_MAPPED = {
    **{it: (it, it) for it in ("title", "status", "priority", "due", "recurrence")},
    "start": ("scheduled", "scheduled"),
    "created": ("dateCreated", "dateCreated"),
    "updated": ("dateModified", "dateModified"),
    "done": ("completedDate", "completedDate"),
    "anchor": ("recurrenceAnchor", "recurrence_anchor"),
    "instances": ("completeInstances", "complete_instances"),
    "skipped": ("skippedInstances", "skipped_instances"),
}
_NONE = "none"


class TaskNotes(PropertyNotes):
    name = "tasknotes"
    label = "TaskNotes"
    fields = frozenset({"title", "status", "priority", "tags", "start", "due"})

    def __init__(self, settings: ToolSettings, files: tuple[str, ...]) -> None:
        super().__init__(settings, files)
        plugin = self._plugin = settings.json(files[0])
        mapping = plugin.inner("fieldMapping")
        mapped = {field: (mapping.text(*it),) for field, it in _MAPPED.items()}
        self.keys = {**mapped, "tags": ("tags", "tag")}
        self._tag = plugin.text("taskTag", "task").lstrip("#").lower()
        self._by_property = plugin.text("taskIdentificationMethod") == "property"
        self._archived = mapping.text("archiveTag", "archived").lower()
        excluded = split_commas(plugin.text("excludedFolders"))
        self._excluded = tuple(folder.strip("/") + "/" for folder in excluded)

    @cached_property
    def _offered(self) -> dict[str, Offered]:
        statuses = [
            (
                COMPLETED if it.flag("isCompleted") else status_named(it.text("value")),
                it.text("value"),
            )
            for it in self._plugin.each("customStatuses")
            if it.text("value", _NONE) != _NONE
        ] or [("todo", "open"), ("in_progress", "in-progress"), (COMPLETED, "done")]
        weights = {
            it.text("value", _NONE): weight
            if isinstance(weight := it.data.get("weight"), int | float)
            else 0
            for it in self._plugin.each("customPriorities")
        }
        names = sorted(weights.keys() - {_NONE}, key=lambda name: (-weights[name], name))
        return {
            "status": [*statuses, ("todo", _NONE)],
            "priority": offered_levels(names or ["high", "normal", "low"]),
        }

    def offered(self, path: str, field: str) -> Offered:
        return self._offered.get(field, ())

    def columns(self) -> Sequence[StatusColumn]:
        labels = {it.text("value"): it.text("label") for it in self._plugin.each("customStatuses")}
        return [StatusColumn(ours, labels.get(it, "")) for ours, it in self._offered["status"][:-1]]

    def _marks(self, tag: str) -> bool:
        return not self._by_property and f"{tag.lstrip('#').lower()}/".startswith(f"{self._tag}/")

    def _is_task(self, block: Frontmatter) -> bool:
        if self._by_property:
            key = self._plugin.text("taskPropertyName")
            values = (*block.strings(key), block.string(key) or "")
            return self._plugin.text("taskPropertyValue", "\0").lower() in map(str.lower, values)
        return any(map(self._marks, block.strings(self.key(block, "tags"))))

    def read(self, path: str, block: Frontmatter) -> Found | None:
        if block.root is None or not self._is_task(block) or path.startswith(self._excluded):
            return None
        found = self.task_of(path, block)
        task = found.tasks[0]
        if self._archived in map(str.lower, task.tags):
            return Found()
        tags = tuple(tag for tag in task.tags if self._by_property or tag.lower() != self._tag)
        return found._replace(tasks=[task._replace(tags=tags)])

    def edit(self, draft: Draft, task: Task, values: Values, example: Example) -> None:
        block, values = frontmatter.read(draft.text), dict(values)
        if "tags" in values:
            marking = [it for it in block.strings(self.key(block, "tags")) if self._marks(it)]
            if marking:
                bare = [it for it in marking if it.lstrip("#").lower() == self._tag]
                is_marked = bare or any(map(self._marks, values["tags"]))
                values["tags"] = (*(bare if is_marked else [self._tag]), *values["tags"])
        is_named_by_file = self._plugin.flag("storeTitleInFilename", default=True)
        if is_named_by_file and values.get("title") == stem(task.path):
            values["title"] = None
        is_completed = values.get("status") == COMPLETED
        if is_completed and (repeated := self._repeat(draft, block, task)):
            values = repeated | {field: it for field, it in values.items() if field != "status"}
        elif "status" in values:
            values["done"] = today() if is_completed else None
        # The plugin's own notes always have the key.
        if not values.get("priority", True) and block.has(self.key(block, "created")):
            draft.text = set_keys(draft.text, {self.key(block, "priority"): _NONE})
            del values["priority"]
        super().edit(draft, task, values, example)

    def _repeat(self, draft: Draft, block: Frontmatter, task: Task) -> dict[str, str]:
        """Tick off one instance. Returns the dates of the next, if there is one."""
        key = self.key(block, "recurrence")
        if not (rule := block.string(key)):
            return {}
        from reverie.formats.sources.recurrence import next_by_rrule, rrule_start

        planned = task.start or task.due or today()
        from_completion = block.string(self.key(block, "anchor")) == "completion"
        instance = today() if from_completion else planned
        done = [*dict.fromkeys([*block.strings(self.key(block, "instances")), instance])]
        first = instance if from_completion else rrule_start(rule) or planned
        skipped = {*done, *block.strings(self.key(block, "skipped"))}
        following = next_by_rrule(rule, first, instance, skipped)
        if from_completion:
            rule = re.sub(r"(?<=DTSTART:)\d{8}", instance.replace("-", ""), rule)
        draft.text = set_keys(draft.text, {self.key(block, "instances"): done, key: rule})
        if following is None:
            return {}
        distance = (date.fromisoformat(following) - date.fromisoformat(planned)).days
        days = {"start": task.start, "due": task.due}
        return {it: add_days(day, distance) for it, day in days.items() if day} or {
            "start": following
        }

    def touch(self, text: str) -> str:
        block = frontmatter.read(text)
        if not any(block.has(self.key(block, field)) for field in ("created", "updated")):
            return text
        now = datetime.now().astimezone().isoformat(timespec="milliseconds")
        return set_keys(text, {self.key(block, "updated"): Bare(now)})
