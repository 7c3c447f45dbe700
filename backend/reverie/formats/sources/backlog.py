"""Backlog.md projects: the notes in `tasks/` and `completed/`."""

import math
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from reverie.errors import FormatError
from reverie.formats import frontmatter, sections, yaml_tree
from reverie.formats.dates import read_day
from reverie.formats.frontmatter import Frontmatter
from reverie.formats.frontmatter_edit import NewValue, Remove, set_keys
from reverie.formats.problem import Problem
from reverie.formats.ranks import RANK
from reverie.formats.sources.base import Example, Found, Place, ToolSettings, Values
from reverie.formats.sources.draft import Draft
from reverie.formats.sources.property_notes import Offered, PropertyNotes, offered_levels
from reverie.formats.sources.registry import BACKLOG_CONFIG, BACKLOG_FOLDERS
from reverie.formats.task import COMPLETED, StatusColumn, Task, manual_key, status_named
from reverie.formats.text import newline_of, slug, with_lf
from reverie.lazy import cached_property

_FOLDERS = "tasks|completed|drafts|archive|milestones|docs|decisions"
_IN_PROJECT = re.compile(rf"(?P<root>(?:.*?/)??)(?P<folder>{_FOLDERS})/")
_STEP = 1000
_ORDERED, _UNORDERED = "0:", "1:"  # Tasks without an ordinal come last, by their number.
_DESCRIPTION = "<!-- SECTION:DESCRIPTION:BEGIN -->", "<!-- SECTION:DESCRIPTION:END -->"
_COMMENTS = "<!-- COMMENTS:BEGIN -->", "<!-- COMMENTS:END -->"


class Project(NamedTuple):
    is_configured: bool
    offered: dict[str, Offered]


def _config(text: str) -> Frontmatter:
    return Frontmatter(text, len(text), len(text), yaml_tree.parse(text, 0, len(text)))


def _config_if_ours(text: str) -> Frontmatter | None:
    """At the top of a vault, `config.yml` is mostly another program's."""
    return _config(text) if "project_name:" in text and "statuses:" in text else None


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%d %H:%M")


def _local_day(stamp: str) -> str:
    day = read_day(stamp)
    try:
        moment = datetime.fromisoformat(stamp) if len(stamp) == len("YYYY-MM-DD hh:mm") else None
        return moment.replace(tzinfo=UTC).astimezone().date().isoformat() if moment else day
    except (ValueError, OverflowError):
        return day


def _order(ordinal: float) -> str:
    return f"{_ORDERED}{ordinal:019.6f}"


def _ordinal(task: Task | None) -> float | None:
    order = task.order or "" if task else ""
    return float(order[len(_ORDERED) :]) if re.fullmatch(r"0:\d{12}\.\d{6}", order) else None


def _description_span(body: str) -> tuple[int, int] | None:
    start = body.find(_DESCRIPTION[0])
    if start >= 0 and (end := body.find(_DESCRIPTION[1], start)) >= 0:
        return start + len(_DESCRIPTION[0]), end
    found = (it for it in sections.headings(body) if len(it["level"]) == 2)
    heading = next((it for it in found if slug(it["title"]) == "description"), None)
    return heading and (heading.end(), next((it.start() for it in found), len(body)))


def _with_description(body: str, text: str, newline: str) -> str:
    if re.search(r"<!-- *(SECTION|AC|DOD|COMMENTS)\b", text):
        raise FormatError("a description cannot hold Backlog.md's section markers")
    text = with_lf(text).replace("\n", newline)
    opening = newline.join(["", "## Description", "", _DESCRIPTION[0]])
    closing = _DESCRIPTION[1] + newline
    if (span := _description_span(body)) is None:
        return newline.join([opening, text, closing]) + body
    before, old, after = body[: span[0]], body[span[0] : span[1]], body[span[1] :]
    if not text and before == opening and after.startswith(closing):
        return after[len(closing) :]
    if _DESCRIPTION[0] not in before and re.search("(?m)^## ", text):  # It would end the section.
        text = newline.join([_DESCRIPTION[0], text, _DESCRIPTION[1]])
    if not old.strip():
        return before + newline + text + (old or newline) + after
    return before + old.replace(old.strip(), text, 1) + after


class Backlog(PropertyNotes):
    name = "backlog"
    label = "Backlog.md"
    fields = frozenset(
        {"title", "description", "status", "priority", "tags", "assignees", "version", "due"}
        | {"parent"}
    )
    keys = {  # noqa: RUF012
        **{it: (it,) for it in ("id", "title", "status", "priority")},
        "tags": ("labels",),
        "assignees": ("assignee",),
        "version": ("milestone",),
        "due": ("due_date",),
        "created": ("created_date",),
        "updated": ("updated_date",),
        "done": ("completed_date",),
        "parent": ("parent_task_id",),
    }

    def __init__(self, settings: ToolSettings, files: tuple[str, ...]) -> None:
        super().__init__(settings, files)
        self._projects: dict[str, Project] = {}

    @cached_property
    def _top_config(self) -> Frontmatter | None:
        config: Frontmatter | None = self.settings.parsed(BACKLOG_CONFIG, _config)
        return config

    @cached_property
    def _roots(self) -> list[str]:
        named = self._top_config and self._top_config.string("backlog_directory")
        folders = [named.removeprefix("./").strip("/")] if named else BACKLOG_FOLDERS
        return [f"{folder}/" for folder in folders]

    def _locate(self, path: str) -> tuple[str, str] | None:
        """The project's root, and the folder in it. It may be the vault, or lie deep within."""
        root = next((it for it in self._roots if path.startswith(it)), "")
        if match := _IN_PROJECT.match(path, len(root)):
            root += match["root"]
            if root in ("", *self._roots) or root.split("/")[-2] in BACKLOG_FOLDERS:
                return root, match["folder"]
        return None

    def _project(self, root: str) -> Project:
        if root not in self._projects:
            config = self._top_config if root in self._roots else None
            parse = _config if root else _config_if_ours
            config = config or self.settings.parsed(f"{root}config.yml", parse) or _config("")
            names = config.strings("statuses") or ["To Do", "In Progress", "Done"]
            statuses = [*((status_named(it), it) for it in names[:-1]), (COMPLETED, names[-1])]
            levels = offered_levels(config.strings("priorities") or ["high", "medium", "low"])
            offered = {"status": statuses, "priority": levels}
            self._projects[root] = Project(config.has("project_name"), offered)
        return self._projects[root]

    def offered(self, path: str, field: str) -> Offered:
        place = self._locate(path)
        return self._project(place[0]).offered.get(field, ()) if place else ()

    def broken_settings(self) -> list[Problem]:
        return [it for path, it in self.settings.problems.items() if path.endswith("config.yml")]

    def columns(self) -> Sequence[StatusColumn]:
        projects = [it for it in map(self._project, (*self._roots, "")) if it.is_configured]
        return [StatusColumn(*status) for it in projects for status in it.offered["status"]]

    def read(self, path: str, block: Frontmatter) -> Found | None:
        if (place := self._locate(path)) is None:
            return None
        root, folder = place
        if not (self._project(root).is_configured or (root and block.has("id"))):
            return None
        is_readme = path.lower().endswith("/readme.md")
        if folder not in ("tasks", "completed") or is_readme or block.root is None:
            return Found()
        found = self.task_of(path, block, _local_day)
        task = found.tasks[0]
        if span := _description_span(block.body):
            task = task._replace(description=with_lf(block.body[span[0] : span[1]]).strip())
        order, ordinal = task.order, block.string("ordinal") or ""
        if order is None and re.fullmatch(r"\d{1,12}(\.\d*)?", ordinal):
            order = _order(float(ordinal))
        task = task._replace(
            status=COMPLETED if folder == "completed" else task.status,
            parent=task.parent and _in_case_of(task.id, task.parent),
            order=order or _UNORDERED + re.sub(r"\d+", lambda n: n[0].zfill(6), task.id.lower()),
        )
        return found._replace(tasks=[task])

    def edit(self, draft: Draft, task: Task, values: Values, example: Example) -> None:
        values = dict(values)
        if "description" in values:
            block = frontmatter.read(draft.text)
            text, newline = values.pop("description"), newline_of(draft.text)
            draft.text = block.with_body(_with_description(block.body, text, newline))
        if values.get("parent") and example("id", values["parent"]) is None:
            raise FormatError("the parent of a Backlog.md task must be another of its tasks")
        super().edit(draft, task, values, example)
        place = self._locate(draft.path)
        if place and place[1] == "completed" and "status" in values:  # Or the tool would hide it.
            draft.path = f"{place[0]}tasks/{draft.path.rpartition('/')[2]}"

    def written(
        self, task: Task, block: Frontmatter, field: str, value: str, example: Example
    ) -> str:
        # The tool quotes its dates.
        return value if field == "due" else super().written(task, block, field, value, example)

    def emptied(self, block: Frontmatter, key: str) -> NewValue:
        return []

    def handle(self, person: str) -> str:
        return person if person.startswith("@") or " " in person else f"@{person}"

    def touch(self, text: str) -> str:
        return set_keys(text, {"updated_date": _now()})

    def log(self, text: str, message: str) -> str:
        # Escaped, the message can end neither its comment nor the section.
        words = re.sub(r"(?m)^[ \t]*(?=---|#)|(?=<!--)", r"\g<0>\\", with_lf(message).strip())
        entry, newline = f"created: {_now()}\n---\n{words}\n---\n", newline_of(text)
        if (end := text.rfind(_COMMENTS[1])) >= 0:
            return text[:end] + f"\n{entry}".replace("\n", newline) + text[end:]
        gap = "\n" if text.endswith(("\n", "\r")) else "\n\n"
        section = f"{gap}## Comments\n\n{_COMMENTS[0]}\n{entry}{_COMMENTS[1]}\n"
        return text + section.replace("\n", newline)

    def place(self, draft: Draft, task: Task, place: Place) -> None:
        """By `ordinal`, which the tool follows too; by our rank where no number can say it."""
        low, high = _ordinal(place.after), _ordinal(place.before)
        if low is not None or place.after is None:
            middle = (low or 0) + _STEP if high is None else ((low or 0) + high) / 2
            ordinal = math.floor(middle) if math.floor(middle) > (low or 0) else round(middle, 6)
            draft.text = set_keys(draft.text, {"ordinal": ordinal, RANK: Remove.KEY})
            key = manual_key(task._replace(order=_order(ordinal)))
            if place.low < key and (place.high is None or key < place.high):
                return
        super().place(draft, task, place)


def _in_case_of(model: str, task_id: str) -> str:
    """Ids ignore case, and a project's tasks mostly share one."""
    return task_id.upper() if model.isupper() else task_id.lower()
