"""Versions: what each holds, how far it has come, and what still stands in its way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reverie.errors import NotFoundError
from reverie.formats.releases import PLANNING, ChangelogEntry, Release
from reverie.formats.task import COMPLETED, LEVELS, Task, stem
from reverie.formats.text import fold
from reverie.index.index import Index
from reverie.memory import changelog
from reverie.memory.features import ProjectFeature, list_features
from reverie.tasks.context import CURRENT, Context
from reverie.vault import location

UNLISTED = "unlisted"  # The status of a version that only tasks name.


@dataclass
class Plan:
    release: Release
    is_active: bool
    tasks: list[Task]

    @property
    def is_shipped(self) -> bool:
        return self.release.status not in (PLANNING, UNLISTED)

    @property
    def completed(self) -> list[Task]:
        return [task for task in self.tasks if task.status == COMPLETED]

    @property
    def blockers(self) -> list[Task]:
        """Its open tasks, the most important first."""
        rank = {level: number for number, level in enumerate(LEVELS)}
        return sorted(
            (task for task in self.tasks if task.is_open),
            key=lambda task: (rank.get(task.priority or "", len(rank)), task.due or "~"),
        )


def version_order(version: str) -> tuple[bool, list[tuple[int, str]]]:
    """0.9 before v0.10, 1.0-rc before 1.0, and all before a name such as Backlog."""
    # The end of the name sorts after the dash of a pre-release, and before the dot of a patch.
    name = re.sub(r"^v(?=\d)", "", fold(version)) + "."
    parts = re.findall(r"(\d{1,18})|(\D+)", name)
    return not re.search(r"\d", version), [(int(number or -1), text) for number, text in parts]


def _tasks_by_version(index: Index) -> dict[str, list[Task]]:
    """A sub-task that names no version is in its parent's."""
    by_id = {task.id: task for task in index.tasks}
    groups: dict[str, list[Task]] = {}
    for task in index.tasks:
        holder, seen = task, set()
        while not holder.version and holder.parent in by_id and holder.parent not in seen:
            seen.add(holder.parent)
            holder = by_id[holder.parent or ""]
        if holder.version:
            groups.setdefault(fold(holder.version), []).append(task)
    return groups


def list_plans(context: Context) -> list[Plan]:
    """The active version, the other planned ones, unlisted ones, then releases, newest first."""
    index = context.index
    changelog.require_readable(index, location.RELEASES)
    groups = index.derived("tasks by version", lambda: _tasks_by_version(index))
    by_id = {task.id: task for task in index.tasks}
    listed = {fold(release.version) for release in context.releases}
    unlisted = [
        Release(next(task.version for task in tasks if task.version), UNLISTED)
        for name, tasks in groups.items()
        if name not in listed
    ]
    plans = []
    for release in (*context.releases, *unlisted):
        recorded = [by_id[task_id] for task_id in release.tasks if task_id in by_id]
        if release.is_planned:  # A task that has been moved on no longer holds it up.
            recorded = [task for task in recorded if not task.version]
        tasks = {task.key: task for task in (*groups.get(fold(release.version), ()), *recorded)}
        plans.append(Plan(release, release.version == context.current_version, [*tasks.values()]))
    plans.sort(key=lambda plan: version_order(plan.release.version))
    coming = [plan for plan in plans if not plan.is_shipped]
    coming.sort(key=lambda plan: (not plan.is_active, plan.release.status == UNLISTED))
    shipped = [plan for plan in reversed(plans) if plan.is_shipped]
    return coming + sorted(shipped, key=lambda plan: plan.release.date, reverse=True)


def find_plan(plans: Sequence[Plan], version: str = CURRENT) -> Plan:
    if version == CURRENT:
        found = [plan for plan in plans if plan.is_active]
        if not found:
            raise NotFoundError("No version is active. Name one, or run: reverie releases use NAME")
        return found[0]
    wanted = fold(version.strip())
    for spell in (str, lambda name: name.removeprefix("v")):
        if found := [it for it in plans if spell(fold(it.release.version)) == spell(wanted)]:
            return found[0]
    raise NotFoundError(f"There is no version “{version}”.")


def plan_of(index: Index, version: str = CURRENT) -> Plan:
    return find_plan(list_plans(Context(index)), version)


def task_references(tasks: Sequence[Task]) -> set[str]:
    """The ways in which a changelog entry can name these tasks."""
    return {f"task:{name}" for task in tasks for name in (task.id, stem(task.path))}


def entries_in(
    plan: Plan, plans: Sequence[Plan], log: list[ChangelogEntry]
) -> list[ChangelogEntry]:
    """What it recorded, or would if it shipped now: all that is not for another version's task."""
    if plan.is_shipped:
        return plan.release.changelog
    others = [task for it in plans if it is not plan and not it.is_shipped for task in it.tasks]
    own, foreign = task_references(plan.tasks), task_references(others)
    recorded = set(map(changelog.identity, plan.release.changelog))
    return plan.release.changelog + [
        entry
        for entry in changelog.unreleased(log, [it.release for it in plans])
        if changelog.identity(entry) not in recorded
        and (foreign.isdisjoint(entry.references) or not own.isdisjoint(entry.references))
    ]


def features_in(index: Index, plan: Plan) -> list[ProjectFeature]:
    keys = {task.key for task in plan.tasks}
    return [
        feature
        for feature in list_features(index)
        if feature.id in plan.release.features or any(task.key in keys for task in feature.tasks)
    ]
