"""Checking the view settings that a user asks to save."""

from collections.abc import Sequence

from reverie.board.fields import DATE_FIELDS, field_name, fields_of
from reverie.board.layouts import LAYOUTS
from reverie.board.query import DUE_FILTERS, SORTS, date_span
from reverie.board.views import is_unset
from reverie.errors import FormatError, ReverieError
from reverie.formats.board_file import FILTER, Selection, Setting, Settings
from reverie.formats.dates import today
from reverie.formats.task import CUSTOM, number_in
from reverie.formats.text import split_commas
from reverie.index.index import Index

_OTHER_NAMES = {"tag": "tags", "assignees": "assignee", "minrice": "rice"}


def check_settings(settings: Settings, index: Index) -> None:
    fields = fields_of(index)
    groupings = [name for name, field in fields.items() if field.groups]
    choices: dict[str, Sequence[str]] = {
        "layout": tuple(LAYOUTS),
        "groupBy": groupings,
        "subGroupBy": ("none", *groupings),
        "sortBy": tuple(SORTS),
        "sortDir": ("asc", "desc"),
        "filters.due": DUE_FILTERS,
    }
    shapes: dict[str, type | tuple[type, ...]] = {
        "search": str,
        "filters.minRice": (int, float),
        **{FILTER + name: Selection for name in fields},
        **{f"{FILTER}{name}Range": str for name in DATE_FIELDS},
    }
    for name, value in settings.items():
        if name.startswith(FILTER + CUSTOM) and is_unset(value):
            continue  # A filter can be cleared even when its field is no longer declared.
        if name in choices and value not in choices[name]:
            raise ReverieError(f"{name} cannot be “{value}”. Use {', '.join(choices[name])}.")
        if name not in choices and not isinstance(value, shapes.get(name, ())):
            raise ReverieError(f"A view has no setting {name} that takes “{value}”.")
    for name in DATE_FIELDS:
        date_span(settings, name, today())


def typed_filters(filters: list[tuple[str, str]], index: Index) -> Settings:
    """Settings for filters as typed: `status=a,b`, `tags!=c`, `due=overdue`, `start=-2w..today`."""
    settings: Settings = {}
    fields = fields_of(index)
    for typed, text in filters:
        name = field_name(typed.removesuffix("!"), index)
        name = _OTHER_NAMES.get(name, name)
        if name in fields or (name.startswith(CUSTOM) and not text):
            old = settings.get(FILTER + name)
            inc, exc = old if isinstance(old, Selection) else Selection()
            values = tuple(split_commas(text))
            excludes = typed.endswith("!")
            settings[FILTER + name] = (
                Selection(inc, exc + values) if excludes else Selection(inc + values, exc)
            )
        elif name in (*DATE_FIELDS, "rice", "search") and not typed.endswith("!"):
            settings |= _other_filter(name, text)
        else:
            names = ", ".join((*fields, *DATE_FIELDS, "rice", "search"))
            raise ReverieError(f"Cannot filter with “{typed}=”. The fields are {names}.")
    return settings


def _other_filter(name: str, text: str) -> dict[str, Setting]:
    if name == "search":
        return {"search": text}
    if name == "rice":
        try:
            return {"filters.minRice": number_in(text or "0")}
        except FormatError as error:
            raise ReverieError(f"Cannot filter on rice: {error.cause}.") from error
    if name != "due":
        return {f"{FILTER}{name}Range": text}
    word = text.strip().lower() or "all"
    is_word = word in DUE_FILTERS
    return {"filters.due": word if is_word else "all", "filters.dueRange": "" if is_word else text}
