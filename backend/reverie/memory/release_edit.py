"""Planning, renaming, shipping and deleting versions. Each is one transaction, so one undo."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from reverie.errors import FormatError, NotFoundError, ReverieError
from reverie.formats import frontmatter, json_text, releases_reader
from reverie.formats.dates import resolve_day
from reverie.formats.frontmatter_edit import set_keys
from reverie.formats.releases import PLANNING, RELEASED, Release
from reverie.formats.task import Task
from reverie.formats.text import fold
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.memory import changelog
from reverie.memory.features import UNDER_WAY
from reverie.memory.json_list import Json, JsonList
from reverie.memory.knowledge import stamped
from reverie.memory.release_notes import contributors
from reverie.memory.releases import (
    UNLISTED,
    Plan,
    entries_in,
    features_in,
    find_plan,
    list_plans,
    plan_of,
)
from reverie.tasks.context import Context
from reverie.tasks.edit import change_task, new_id
from reverie.tasks.feature_notes import feature_notes
from reverie.vault import location
from reverie.vault.writing import Files, reading

_ACTIVE_KEY = "active_planning_version"
_LONGEST_NAME = 100


def _free_name(text: str, taken: Iterable[Release]) -> str:
    name = " ".join(text.split())
    if not name or len(name) > _LONGEST_NAME:
        raise ReverieError(f"A version needs a name of 1 to {_LONGEST_NAME} characters.")
    if name[0] == "@" or fold(name) in ("none", "null"):
        raise ReverieError(f"“{name}” has a meaning in filters, so it cannot name a version.")
    for release in taken:
        if fold(release.version) == fold(name):
            raise ReverieError(f"The version {release.version} exists already.")
    return name


def _day(text: str, context: Context) -> str:
    try:
        return resolve_day(text, context.today)
    except FormatError as error:
        raise ReverieError(f"Cannot set the date: {error.cause}.") from error


def _new_item(version: str, summary: str = "") -> Json:
    return {
        "id": new_id("rel"),
        "version": version,
        "date": "",
        "summary": summary.strip(),
        "breaking": False,
        "status": PLANNING,
        "features": [],
        "tasks": [],
        "changelog": [],
    }


def _item(releases: JsonList[Release], plan: Plan) -> Json:
    """The version's object in the file. An unlisted version gets one."""
    for item in releases.items:
        if (item.get("id") or "", item.get("version")) == (plan.release.id, plan.release.version):
            return item
    if plan.release.status != UNLISTED:
        raise NotFoundError(f"The version {plan.release.version} was changed meanwhile.")
    releases.items.insert(0, _new_item(_free_name(plan.release.version, releases.read)))
    return releases.items[0]


def _write_active(files: Files, version: str | None) -> None:
    path = files.vault.in_home(location.ACTIVE_VERSION)
    text = files.read(path)
    with reading(path):
        releases_reader.active_version(text or "{}")
    data = json_text.parse(text or "{}") | {_ACTIVE_KEY: version}
    files.write(path, json_text.rewrite(text or None, data))


def _move(files: Files, tasks: Iterable[Task], version: str | None, context: Context) -> None:
    for task in tasks:
        change_task(files, task, {"version": version}, context)


def _naming(plan: Plan) -> list[Task]:
    return [task for task in plan.tasks if fold(task.version or "") == fold(plan.release.version)]


def add_version(index: Index, version: str, summary: str = "") -> Saved[str]:
    """Plan a version. It becomes the active one if none is."""
    context = Context(index)

    def work(files: Files) -> str:
        releases = changelog.open_releases(files)
        name = _free_name(version, releases.read)
        releases.items.insert(0, _new_item(name, summary))
        releases.save()
        if not context.current_version and fold(name) != "backlog":
            _write_active(files, name)
        return name

    return save(index, work)


def activate(index: Index, version: str | None) -> Saved[str | None]:
    plan = plan_of(index, version) if version else None
    if plan and plan.is_shipped:
        raise ReverieError(f"{plan.release.version} has shipped, so it cannot be the active one.")

    def work(files: Files) -> str | None:
        if plan:
            releases = changelog.open_releases(files)
            _item(releases, plan)
            releases.save()
        name = plan.release.version if plan else None
        _write_active(files, name)
        return name

    return save(index, work)


def _rename_in_filters(data: Any, old: str, new: str) -> None:
    """Within a board file, wherever a view filters by version."""
    if isinstance(data, dict) and isinstance(selection := data.get("version"), dict):
        for side, names in selection.items():
            if isinstance(names, list):
                selection[side] = [new if fold(str(it)) == fold(old) else it for it in names]
    for inner in (
        data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    ):
        _rename_in_filters(inner, old, new)


def _rename_elsewhere(files: Files, context: Context, plan: Plan, name: str) -> None:
    old = plan.release.version
    # Or the tasks would be given the version's old spelling, when only its letter case changes.
    context.releases = [Release(name)]
    _move(files, _naming(plan), name, context)
    if plan.is_active:
        _write_active(files, name)
    for path in map(files.vault.in_home, (location.SHARED_BOARD, location.PERSONAL_BOARD)):
        if text := files.read(path):
            with reading(path):
                data = json_text.parse(text)
            _rename_in_filters(data, old, name)
            files.write(path, json_text.rewrite(text, data))
    _relabel_features(files, context.index, old, name)


def _relabel_features(files: Files, index: Index, old: str, new: str | None) -> None:
    def relabel(text: str) -> str:
        is_in_it = fold(frontmatter.read(text).string("released_version") or "") == fold(old)
        return set_keys(text, {"released_version": new}) if is_in_it else text

    for note in feature_notes(index).values():
        files.edit(note.path, relabel)


def change_version(
    index: Index,
    version: str,
    *,
    name: str | None = None,
    summary: str | None = None,
    date: str | None = None,
    breaking: bool | None = None,
) -> Saved[str]:
    """Set what is given. A new name is also written to its tasks, features and views."""
    plan = plan_of(index, version)
    if date is not None and not plan.is_shipped:
        raise ReverieError(f"{plan.release.version} gets its date when it ships.")

    def work(files: Files) -> str:
        releases, context = changelog.open_releases(files), Context(index)
        item = _item(releases, plan)
        day = _day(date, context) if date else date
        given = {"summary": summary and summary.strip(), "date": day, "breaking": breaking}
        item |= {key: value for key, value in given.items() if value is not None}
        if name is not None and name != item["version"]:
            others = [it for it in releases.read if it.version != plan.release.version]
            item["version"] = _free_name(name, others)
            _rename_elsewhere(files, context, plan, item["version"])
        releases.save()
        return str(item["version"])

    return save(index, work)


def delete_version(index: Index, version: str) -> Saved[str]:
    """Its tasks stay, with no version."""
    context, plan = Context(index), plan_of(index, version)

    def work(files: Files) -> str:
        if plan.release.status != UNLISTED:
            releases = changelog.open_releases(files)
            releases.items.remove(_item(releases, plan))
            releases.save()
        _move(files, _naming(plan), None, context)
        _relabel_features(files, index, plan.release.version, None)
        if plan.is_active:
            _write_active(files, None)
        return plan.release.version

    return save(index, work)


def _as_shipped(version: str, is_under_way: bool, text: str) -> str:
    if frontmatter.read(text).string("released_version"):
        return text
    status = {"status": "shipped"} if is_under_way else {}
    return stamped(set_keys(text, {**status, "released_version": version}))


def _record(files: Files, item: Json, index: Index, plan: Plan, plans: list[Plan]) -> None:
    log = changelog.open_changelog(files)
    entries = entries_in(plan, plans, log.read)
    fresh = set(map(id, entries))
    copies = [raw for raw, entry in zip(log.items, log.read, strict=True) if id(entry) in fresh]
    finished = [it for it in features_in(index, plan) if it.done == len(it.tasks)]
    for feature in finished:
        is_under_way = feature.status in UNDER_WAY
        files.edit(feature.path, partial(_as_shipped, plan.release.version, is_under_way))
    was = plan.release
    item |= {
        "breaking": was.breaking or any(entry.breaking for entry in entries),
        "features": list(dict.fromkeys([*was.features, *(it.id for it in finished if it.id)])),
        "tasks": list(dict.fromkeys([*was.tasks, *(task.id for task in plan.completed)])),
        "changelog": copies + (item.get("changelog") or []),
    }
    if people := contributors(plan, entries):
        item["contributors"] = people


def ship(
    index: Index, version: str, *, date: str = "today", move_to: str = "", anyway: bool = False
) -> Saved[str]:
    """Record what it holds. Open tasks stop that, unless they are moved on or left `anyway`."""
    context = Context(index)
    plans = list_plans(context)
    plan, day = find_plan(plans, version), _day(date, context)
    name, blockers = plan.release.version, plan.blockers
    if plan.is_shipped:
        raise ReverieError(f"{name} has shipped already.")
    if blockers and not move_to and not anyway:
        raise ReverieError(
            f"{name} still has open tasks ({len(blockers)}), first “{blockers[0].title}”. "
            "Finish them, pass --move-to VERSION, or leave them in it with --anyway."
        )
    coming = [it for it in plans if it is not plan and not it.is_shipped]

    def work(files: Files) -> str:
        releases = changelog.open_releases(files)
        item = _item(releases, plan)
        item |= {"status": RELEASED, "date": day}
        _record(files, item, index, plan, plans)
        planned = [it.release.version for it in coming if it.release.is_planned]
        if move_to:
            planned = [_next_version(releases, plans, plan, move_to)]
            _move(files, blockers, planned[0], context)
        releases.save()
        if plan.is_active:
            _write_active(files, next((it for it in planned if fold(it) != "backlog"), None))
        return name

    return save(index, work)


def _next_version(releases: JsonList[Release], plans: list[Plan], shipping: Plan, name: str) -> str:
    """The version that takes over the open tasks, planned now if it is new."""
    try:
        plan = find_plan(plans, name)
    except NotFoundError:
        plan = Plan(Release(name, UNLISTED), False, [])
    if plan.is_shipped or plan is shipping:
        raise ReverieError(f"Open tasks cannot move to {plan.release.version}; name a later one.")
    return plan.release.version if plan.release.is_planned else _item(releases, plan)["version"]


def reopen(index: Index, version: str) -> Saved[str]:
    """Put a release back into planning. What it recorded stays with it."""
    context, plan = Context(index), plan_of(index, version)
    if not plan.is_shipped:
        raise ReverieError(f"{plan.release.version} has not shipped.")

    def work(files: Files) -> str:
        releases = changelog.open_releases(files)
        _item(releases, plan).update(status=PLANNING, date="")
        releases.save()
        _relabel_features(files, index, plan.release.version, None)
        if not context.current_version:
            _write_active(files, plan.release.version)
        return plan.release.version

    return save(index, work)
