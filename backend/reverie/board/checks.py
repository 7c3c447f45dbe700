"""Checking the view settings that a user asks to save."""

from reverie.board.fields import DATE_FIELDS, FIELDS
from reverie.board.query import DUE_FILTERS, SORTS, date_span
from reverie.errors import FormatError, ReverieError
from reverie.formats.dates import today
from reverie.formats.settings import FILTER, Selection, Setting, Settings
from reverie.formats.task import number_in
from reverie.formats.text import split_commas

LAYOUTS = ("board", "list", "eisenhower", "scatter", "timeline", "calendar", "heatmap")
GROUPINGS = tuple(name for name, field in FIELDS.items() if field.groups)
_CHOICES = {
    "layout": LAYOUTS,
    "groupBy": GROUPINGS,
    "subGroupBy": ("none", *GROUPINGS),
    "sortBy": tuple(SORTS),
    "sortDir": ("asc", "desc"),
    "filters.due": DUE_FILTERS,
}
_SHAPES: dict[str, type | tuple[type, ...]] = {
    "search": str,
    "filters.minRice": (int, float),
    **{FILTER + name: Selection for name in FIELDS},
    **{f"{FILTER}{name}Range": str for name in DATE_FIELDS},
}
_OTHER_NAMES = {"tag": "tags", "assignees": "assignee", "minrice": "rice"}


def check_settings(settings: Settings) -> None:
    for name, value in settings.items():
        if name in _CHOICES and value not in _CHOICES[name]:
            raise ReverieError(f"{name} cannot be “{value}”. Use {', '.join(_CHOICES[name])}.")
        if name not in _CHOICES and not isinstance(value, _SHAPES.get(name, ())):
            raise ReverieError(f"A view has no setting {name} that takes “{value}”.")
    for name in DATE_FIELDS:
        date_span(settings, name, today())


def typed_filters(filters: list[tuple[str, str]]) -> Settings:
    """Settings for filters as typed: `status=a,b`, `tags!=c`, `due=overdue`, `start=-2w..today`."""
    settings: Settings = {}
    for typed, text in filters:
        name = typed.removesuffix("!").strip().lower()
        name = _OTHER_NAMES.get(name, name)
        if name in FIELDS:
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
            names = ", ".join((*FIELDS, *DATE_FIELDS, "rice", "search"))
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
