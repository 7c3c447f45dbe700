"""Three-way merging of JSON values: lists by the identity of their items, objects by field."""

import json
from collections import Counter, deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

Side = Literal["ours", "theirs"]
Items = dict[Hashable, Any]

ABSENT: Any = object()
# Lists of words in which order means nothing. Any other, such as a command, is a single value.
_SETS = (
    "tasks",
    "features",
    "references",
    "authors",
    "contributors",
    "emails",
    "notes",
    "versions",
)
# What still ties an edited item without an id to its original, the surest first.
_LIKENESSES = (("version",), ("date", "description"), ("description",))
_SAME_OCCASION = ("date", "type", "scope")
_NAMES = ("name", "version", "topic", "summary", "description", "id")


@dataclass
class Clash:
    """A field that both sides changed, each in its own way. A value may be `ABSENT`."""

    key: str  # Names it among the choices.
    place: tuple[str, ...]
    ours: Any
    theirs: Any


def _text(value: Any) -> str:
    """Values are compared as text, because `==` would take true for 1."""
    return "" if value is ABSENT else json.dumps(value, sort_keys=True)


def _fields(names: tuple[str, ...]) -> Callable[[Any], str]:
    def likeness(item: Any) -> str:
        has_them = isinstance(item, dict) and not item.get("id") and item.get(names[0])
        return _text([item.get(name) for name in names]) if has_them else ""

    return likeness


def _identity(item: Any) -> str:
    return _text({"id": item["id"]} if isinstance(item, dict) and item.get("id") else item)


def _is_reworded(old: Items, new: Items) -> bool:
    """Or else it is another entry of the same occasion, which took the place of a deleted one."""
    before, after = (set(str(item.get("description")).lower().split()) for item in (old, new))
    return 2 * len(before & after) >= len(before | after)


def _keyed(items: list[Any], base: list[Any]) -> Items:
    """Each item under its place in `base`, or if it is new, under a key that its twin would get."""
    origins: dict[int, int] = {}
    occasion = _fields(_SAME_OCCASION)
    for likeness in (_identity, *map(_fields, _LIKENESSES), occasion):
        free: dict[str, deque[int]] = {}
        for place in sorted(set(range(len(base))).difference(origins.values())):
            free.setdefault(likeness(base[place]), deque()).append(place)
        free.pop("", None)
        for number, item in enumerate(items):
            places = deque() if number in origins else free.get(likeness(item), deque())
            for place in places:
                if likeness is not occasion or _is_reworded(base[place], item):
                    origins[number] = place
                    places.remove(place)
                    break
    keyed: Items = {}
    seen: Counter[str] = Counter()
    for number, item in enumerate(items):
        if number in origins:
            keyed[origins[number]] = item
            continue
        # Two people who plan the same version mean one release, though its ids differ.
        version = item.get("version") if isinstance(item, dict) else None
        name = version.casefold() if isinstance(version, str) else _identity(item)
        seen[name] += 1
        keyed[name, seen[name]] = item
    return keyed


def _woven(base: Items, ours: Items, theirs: Items) -> list[Hashable]:
    """All keys, in the order of the side that reordered them, with additions where they were put."""
    we_kept_order = [key for key in ours if key in base] == [key for key in base if key in ours]
    lead, other = (theirs, ours) if we_kept_order else (ours, theirs)

    def additions(side: Items) -> dict[Hashable, list[Hashable]]:
        after: dict[Hashable, list[Hashable]] = {}
        anchor: Hashable = None
        for key in side:
            if key in lead and key in other:
                anchor = key
            else:
                after.setdefault(anchor, []).append(key)
        return after

    from_us, from_them, values = additions(ours), additions(theirs), theirs | ours
    order: list[Hashable] = []
    for anchor in (None, *(key for key in lead if key in other)):
        added = [*from_us.get(anchor, ()), *from_them.get(anchor, ())]
        if anchor in from_us and anchor in from_them and all(_date(values[it]) for it in added):
            added.sort(key=lambda key: _date(values[key]), reverse=True)  # A log is newest first.
        order += added if anchor is None else [anchor, *added]
    return order


def _date(item: Any) -> str:
    return str(item.get("date") or "") if isinstance(item, dict) else ""


def name_of(item: Any) -> str:
    names = (item.get(key) for key in _NAMES) if isinstance(item, dict) else ()
    return next((name for name in names if name and isinstance(name, str)), "an item")


class _Merger:
    def __init__(self, choices: Mapping[str, Side], otherwise: Side) -> None:
        self.clashes: list[Clash] = []
        self._choices, self._otherwise = choices, otherwise

    def value(self, base: Any, ours: Any, theirs: Any, place: tuple[str, ...]) -> Any:
        was, mine, other = _text(base), _text(ours), _text(theirs)
        if other in (was, mine):
            return ours
        if mine == was:
            return theirs
        # A filter's `inc` and `exc` only make sense together, so they count as one field.
        if isinstance(ours, dict) and isinstance(theirs, dict) and "inc" not in ours:
            return self._object(base if isinstance(base, dict) else {}, ours, theirs, place)
        if isinstance(ours, list) and isinstance(theirs, list):
            is_set = bool(place) and place[-1] in _SETS and "status_commands" not in place
            if is_set or all(isinstance(item, dict) for item in (*ours, *theirs)):
                return self._list(base if isinstance(base, list) else [], ours, theirs, place)
        # Where both made the same thing, one id will do, and a blank gives way to what was said.
        if base is ABSENT and (place[-1:] == ("id",) or theirs in ("", None)):
            return ours
        if base is ABSENT and ours in ("", None):
            return theirs
        key = _text([len(self.clashes), place, mine, other])
        self.clashes.append(Clash(key, place, ours, theirs))
        return ours if self._choices.get(key, self._otherwise) == "ours" else theirs

    def _object(self, base: Items, ours: Items, theirs: Items, place: tuple[str, ...]) -> Items:
        merged = {
            key: self.value(*_sides(key, base, ours, theirs), (*place, str(key)))
            for key in ours | theirs
        }
        return {key: value for key, value in merged.items() if value is not ABSENT}

    def _list(
        self, base: list[Any], ours: list[Any], theirs: list[Any], place: tuple[str, ...]
    ) -> list[Any]:
        sides = dict[Hashable, Any](enumerate(base)), _keyed(ours, base), _keyed(theirs, base)
        merged = []
        for key in _woven(*sides):
            was, mine, other = _sides(key, *sides)
            name = name_of(other if mine is ABSENT else mine)
            merged.append(self.value(was, mine, other, (*place, name)))
        return [item for item in merged if item is not ABSENT]


def _sides(key: Hashable, base: Items, ours: Items, theirs: Items) -> tuple[Any, Any, Any]:
    return base.get(key, ABSENT), ours.get(key, ABSENT), theirs.get(key, ABSENT)


def merge(
    base: Any,
    ours: Any,
    theirs: Any,
    choices: Mapping[str, Side] | None = None,
    otherwise: Side = "ours",
) -> tuple[Any, list[Clash]]:
    """The merged value and every clash, each settled by `choices` or else by `otherwise`."""
    merger = _Merger(choices or {}, otherwise)
    return merger.value(base, ours, theirs, ()), merger.clashes
