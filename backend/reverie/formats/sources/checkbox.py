"""Checkbox lines in any note, with the fields, statuses and recurrence of the Tasks plugin."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from hashlib import blake2b

from reverie.errors import FormatError, ReverieError, TooManyError
from reverie.formats.dates import add_days, read_day, today
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.problem import Problem
from reverie.formats.sources.base import Example, Found, Options, Place, Source, Values
from reverie.formats.sources.draft import Draft
from reverie.formats.sources.outline import Item, item_end, outline
from reverie.formats.sources.task_line import TaskLine
from reverie.formats.task import (
    CANCELLED,
    COMPLETED,
    STATUSES,
    StatusColumn,
    Task,
    optional_level,
    status_named,
)
from reverie.formats.text import fold
from reverie.lazy import cached_property

MAX_TASKS = 100_000
_ANY_CHECKBOX = re.compile(r"\[(?<=\s\[)[^\[\]\r\n]\]\s")
_SYMBOLS = {" ": "todo", "/": "in_progress", "x": COMPLETED, "X": COMPLETED, "-": CANCELLED}
_NOT_A_TASK = "non_task"
_STAMPS = {COMPLETED: ("completion", "setDoneDate"), CANCELLED: ("cancelled", "setCancelledDate")}


class Checkboxes(Source):
    name = "checkbox"
    label = "Checkbox"
    fields = frozenset({"title", "status", "priority", "tags", "start", "due"})
    has_body = False
    has_log = False

    @cached_property
    def _plugin(self) -> Options:
        return self.settings.json(self.files[0])

    @cached_property
    def _filter(self) -> str:
        return self._plugin.text("globalFilter")

    @cached_property
    def _statuses(self) -> dict[str, str]:
        """By symbol. Of two with the same status, the first is written."""
        statuses, listed = dict(_SYMBOLS), self._plugin.inner("statusSettings")
        for it in (*listed.each("customStatuses"), *listed.each("coreStatuses")):
            kind, name = status_named(it.text("type", "TODO")), status_named(it.text("name"))
            if len(it.text("symbol")) == 1:
                is_review = name == "in_review" and kind not in (*_STAMPS, _NOT_A_TASK)
                statuses[it.text("symbol")] = name if is_review else kind
        return statuses

    def status_of(self, line: TaskLine) -> str:
        return self._statuses.get(line.symbol or " ", "todo")

    def columns(self) -> Sequence[StatusColumn]:
        others = set(self._statuses.values()) - {*STATUSES, CANCELLED, _NOT_A_TASK}
        return [StatusColumn(it, "") for it in (*sorted(others), COMPLETED)]

    def read(self, path: str, block: Frontmatter) -> Found | None:
        if not _ANY_CHECKBOX.search(block.text, block.body_start):
            return None
        found, items = self.tasks_of(
            path,
            (
                (section.heading, item, line)
                for section in outline(block.text)
                for item in section.items
                if self._filter in item.text and "[" in item.text
                if (line := TaskLine(item.text)).symbol and self.status_of(line) != _NOT_A_TASK
                if line.title or line.tags
            ),
        )
        ids, tasks = {task.line: task.id for task in found.tasks}, []
        for item, task in zip(items, found.tasks, strict=True):
            above = item.parent
            while above and above.line not in ids:
                above = above.parent
            tasks.append(task._replace(parent=ids[above.line]) if above else task)
        return found._replace(tasks=tasks)

    def tasks_of(
        self, path: str, lines: Iterable[tuple[str, Item, TaskLine]]
    ) -> tuple[Found, list[Item]]:
        """One for each item, which comes with its heading. Parsed lines are too large to keep."""
        tasks: list[Task] = []
        problems: list[Problem] = []
        items = []
        for heading, item, line in lines:
            if len(tasks) == MAX_TASKS:
                raise TooManyError(MAX_TASKS, "tasks", item.line)
            tasks.append(self._unnamed_task(path, item.line, line, problems))
            items.append((heading, item))
        for at, mark in enumerate(_marks(path, [it.title for it in tasks], items)):
            tasks[at] = tasks[at]._replace(key=f"{path}#{mark}", id=tasks[at].id or f"line_{mark}")
        return Found(tasks, problems), [item for _, item in items]

    def _unnamed_task(
        self, path: str, number: int, line: TaskLine, problems: list[Problem]
    ) -> Task:
        def checked(name: str, read: Callable[[str], str | None]) -> str | None:
            try:
                return read(text) if (text := line.get(name)) else None
            except FormatError as error:
                problems.append(Problem(path, number, f"{name}: {error.cause}"))
                return None

        hidden = fold(self._filter)
        return Task(
            key="",
            id=line.get("id") or "",
            path=path,
            source=self.name,
            title=line.title or line.content,
            status=self.status_of(line),
            priority=checked("priority", optional_level),
            tags=tuple(dict.fromkeys(it for it in line.tags if fold(f"#{it}") != hidden)),
            start=checked(_start_field(line), read_day),
            due=checked("due", read_day),
            created=checked("created", read_day),
            done=checked("completion", read_day),
            line=number,
        )

    def edit(self, draft: Draft, task: Task, values: Values, example: Example) -> None:
        number = task.line or 0
        line = self.edited(TaskLine(draft.line(number)), values)
        if self._filter not in line.text:
            line = line.with_word(self._filter)
        draft.replace(number, line.text)
        if "status" in values:
            self.set_status(draft, number, line, task, values["status"])

    def edited(self, line: TaskLine, values: Values) -> TaskLine:
        """With all of `values` but the status."""
        if "title" in values:
            line = line.with_title(values["title"])
        if "tags" in values:
            marking = [tag for tag in line.tags if f"#{tag}" == self._filter]
            line = line.with_tags([*marking, *values["tags"]])
        for field, name in (
            ("priority", "priority"),
            ("start", _start_field(line)),
            ("due", "due"),
        ):
            if field in values:
                value = "highest" if values[field] == "critical" else values[field]
                line = self._with_field(line, name, value)
        return line

    def _with_field(self, line: TaskLine, name: str, value: str | None) -> TaskLine:
        return line.with_field(name, value, dataview=self._plugin.text("taskFormat") == "dataview")

    def set_status(
        self, draft: Draft, number: int, line: TaskLine, task: Task, status: str
    ) -> None:
        offered = [(it, symbol) for symbol, it in self._statuses.items() if it != _NOT_A_TASK]
        changed = line.with_symbol(self.spelling(task, "status", status, offered))
        # A plain checklist, in a vault without the plugin, stays plain.
        is_plain = line.is_dataview is None and not any(
            self.settings.json(file).data for file in self.files[:2]
        )
        for stamped, (name, option) in _STAMPS.items():
            if stamped != status:
                changed = changed.with_field(name, None)
            elif not is_plain and self._plugin.flag(option, default=True):
                changed = self._with_field(changed, name, today())
        draft.replace(number, changed.text)
        if status != COMPLETED:
            return
        end = item_end(draft, number)
        if rule := line.get("repeat"):
            is_below = self._plugin.flag("recurrenceOnNextLine")
            draft.insert(end if is_below else number, [self._repeated(line, rule).text])
            number, end = number + (not is_below), end + (not is_below)
        if line.get("onCompletion") == "delete" and end == number + 1:
            draft.remove(number, end)

    def _repeated(self, line: TaskLine, rule: str) -> TaskLine:
        from reverie.formats.sources.recurrence import WHEN_DONE, next_by_words

        days = {it: read_day(day) for it in ("due", "scheduled", "start") if (day := line.get(it))}
        first = next(iter(days.values()), today())
        following = next_by_words(rule, today() if WHEN_DONE in rule.lower() else first)
        distance = (date.fromisoformat(following) - date.fromisoformat(first)).days
        copy = line.with_symbol(" ").without_block_id()
        for name in ("id", "dependsOn", "created", "cancelled", "completion"):
            copy = copy.with_field(name, None)
        for name, day in days.items():
            copy = copy.with_field(name, add_days(day, distance))
        if self._plugin.flag("setCreatedDate"):
            copy = self._with_field(copy, "created", today())
        return copy

    def place(self, draft: Draft, task: Task, place: Place) -> None:
        """Only among the items of its own list, so that the note still says the same."""
        items = {it.line: it for section in outline(draft.text) for it in section.items}
        own = items[task.line or 0]
        for neighbour in (place.after, place.before):
            other = items.get(neighbour.line or 0) if neighbour else None
            if other and other.run == own.run and other.parent is own.parent:
                if TaskLine(other.text).marker == TaskLine(own.text).marker:
                    to = item_end(draft, other.line) if neighbour is place.after else other.line
                    draft.move(own.line, item_end(draft, own.line), to)
                return

    def remove(self, draft: Draft, task: Task) -> str:
        return draft.remove(task.line or 0, item_end(draft, task.line or 0))

    def log(self, text: str, message: str) -> str:
        raise ReverieError(f"{self.label} tasks are one line, and have no place for a log.")


def _start_field(line: TaskLine) -> str:
    return "scheduled" if "scheduled" in line.fields and "start" not in line.fields else "start"


def _marks(path: str, titles: list[str], items: list[tuple[str, Item]]) -> list[str]:
    """Names that outlast a shift of the lines, and never pass from one line to its twin.

    A title is enough while it is unique. Twins go by their whole text, what is above them, and
    which of how many they are, so that a name goes stale when one of them comes or goes.
    """
    title_counts = Counter(titles)
    names = [
        title
        if title_counts[title] == 1
        else f"{heading}\n{item.parent.text.strip() if item.parent else ''}\n{item.text.strip()}"
        for title, (heading, item) in zip(titles, items, strict=True)
    ]
    counts, seen, marks = Counter(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        whole = f"{path}\n{name}\n{seen[name]}/{counts[name]}"
        marks.append(blake2b(whole.encode(), digest_size=6).hexdigest())
    return marks
