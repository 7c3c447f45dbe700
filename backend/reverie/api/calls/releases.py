"""The Releases page."""

from dataclasses import dataclass

from reverie.api.calls.features import FeatureRow, feature_row
from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.formats.named import Named, named
from reverie.formats.task import Task
from reverie.index.saving import Saved
from reverie.memory import release_edit
from reverie.memory.changelog import entries_of
from reverie.memory.release_notes import release_notes
from reverie.memory.releases import Plan, entries_in, features_in, find_plan, list_plans
from reverie.notes.render import render
from reverie.tasks.context import Context

_MOST_TASKS = 200


@dataclass
class VersionRow:
    version: str
    status: str
    is_active: bool
    is_shipped: bool
    date: str
    summary: str
    breaking: bool
    done: int
    total: int


@dataclass
class VersionDetail:
    row: VersionRow
    blockers: list[Named[Task]]
    completed: list[Named[Task]]
    features: list[FeatureRow]
    notes: str
    notes_html: str


def _row(plan: Plan) -> VersionRow:
    it = plan.release
    return VersionRow(
        it.version,
        it.status,
        plan.is_active,
        plan.is_shipped,
        it.date,
        it.summary,
        it.breaking,
        len(plan.completed),
        len(plan.tasks),
    )


def _plans(live: LiveVault) -> list[Plan]:
    return live.index.derived("plans", lambda: list_plans(Context(live.index)))


@call("releases/list")
def list_versions(live: LiveVault) -> list[VersionRow]:
    return list(map(_row, _plans(live)))


@call("releases/show")
def show(live: LiveVault, version: str) -> VersionDetail:
    index = live.index
    with index.lock:
        plans = _plans(live)
        plan = find_plan(plans, version)
        notes = release_notes(Context(index), plan, entries_in(plan, plans, entries_of(index)))
        features = list(map(feature_row, features_in(index, plan)))
    sections = notes[notes.find("\n## ") :] if "\n## " in notes else ""
    blockers, completed = named(plan.blockers[:_MOST_TASKS]), named(plan.completed[:_MOST_TASKS])
    return VersionDetail(_row(plan), blockers, completed, features, notes, render(index, sections))


@call("releases/add")
def add(live: LiveVault, version: str, summary: str = "") -> Saved[str]:
    return release_edit.add_version(live.index, version, summary)


@call("releases/use")
def use(live: LiveVault, version: str | None) -> Saved[str | None]:
    return release_edit.activate(live.index, version)


@call("releases/set")
def change(
    live: LiveVault,
    version: str,
    name: str | None = None,
    summary: str | None = None,
    date: str | None = None,
    breaking: bool | None = None,
) -> Saved[str]:
    return release_edit.change_version(
        live.index, version, name=name, summary=summary, date=date, breaking=breaking
    )


@call("releases/ship")
def ship(live: LiveVault, version: str, move_to: str = "", anyway: bool = False) -> Saved[str]:
    return release_edit.ship(live.index, version, move_to=move_to, anyway=anyway)


@call("releases/reopen")
def reopen(live: LiveVault, version: str) -> Saved[str]:
    return release_edit.reopen(live.index, version)


@call("releases/delete")
def delete(live: LiveVault, version: str) -> Saved[str]:
    return release_edit.delete_version(live.index, version)
