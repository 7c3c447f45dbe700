"""What a vault's task sources can hold. Parsers load only when a function here needs them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from reverie.formats.custom_fields import CustomField
from reverie.formats.task import CANCELLED, COMPLETED, STATUSES, StatusColumn
from reverie.index.index import Index
from reverie.vault import location

if TYPE_CHECKING:
    from reverie.formats.sources.loaded import Sources


@dataclass(frozen=True)
class SourceInfo:
    name: str
    label: str
    fields: list[str]  # Those that can be set; "custom" stands for all custom fields.
    required: list[str]  # Those that cannot be cleared.
    has_body: bool  # If not, the task is a line of a note.
    has_log: bool


def source_infos() -> dict[str, SourceInfo]:
    """By `Task.source`."""
    from reverie.formats.sources.loaded import source_classes

    return {
        it.name: SourceInfo(
            it.name, it.label, sorted(it.fields), list(it.required), it.has_body, it.has_log
        )
        for it in source_classes()
    }


def sources_of(index: Index) -> "Sources":
    from reverie.index.readers import Reader

    return Reader(index.vault).sources


def custom_fields(index: Index) -> list[CustomField]:
    return index.setting(location.TASK_TEMPLATE) or []


def status_columns(index: Index) -> list[StatusColumn]:
    """Our statuses and the sources' others, empty ones too, each where its own tool has it."""
    return index.derived("status columns", lambda: _status_columns(index))


def _status_columns(index: Index) -> list[StatusColumn]:
    tasks = index.tasks
    offers = [
        index.part("setting", path) for path in dict.fromkeys(t.path for t in tasks if t.line)
    ]
    if others := {task.source for task in tasks} - {"reverie"}:
        sources = sources_of(index).named
        offers += [sources[name].columns() for name in sorted(others)]
    order: list[str] = []
    labels = dict(zip(STATUSES, ("To do", "In progress", "In review", "Completed"), strict=True))
    for offer in filter(None, offers):
        labels = dict(offer) | labels
        _weave(order, [column.status for column in offer])
    _weave(order, list(STATUSES))
    for status in sorted({task.status for task in tasks} - set(order)):
        order.insert(len(order) if status == CANCELLED else order.index(COMPLETED), status)
    return [StatusColumn(it, labels.get(it) or it.replace("_", " ").capitalize()) for it in order]


def _weave(order: list[str], statuses: list[str]) -> None:
    """Add each new status before the next of its fellows that is there already."""
    position = len(order)
    for status in reversed(statuses):
        if status in order:
            position = order.index(status)
        else:
            order.insert(0 if status == STATUSES[0] else position, status)
            position = order.index(status)
