"""Making a change again on a file that others have edited since. Reverting is one use of it."""

import re
from typing import Any

from reverie.errors import FormatError
from reverie.formats import json_text
from reverie.formats.merge import hunks, merge
from reverie.formats.text import lines

_STAMP = re.compile(r"(?m)^(?:updated(?:_at|_date)?|dateModified):[^\r\n]*")
_ABSENT = object()


class ClashError(Exception):
    """The same place was changed in two ways."""


def carry(base: str | None, wanted: str | None, now: str | None, *, is_json: bool) -> str | None:
    """`now`, with the change from `base` to `wanted` made to it. None is a missing file."""
    if now in (base, wanted):
        return wanted
    if now is None or base is None or wanted is None:
        raise ClashError
    if is_json:
        try:
            return json_text.rewrite(now, _value(*map(json_text.parse, (base, wanted, now))))
        except (FormatError, RecursionError) as error:
            raise ClashError from error
    # Every edit sets the date of the last edit, so the latest one keeps it.
    if stamp := _STAMP.search(base):
        wanted = _STAMP.sub(lambda _: stamp[0], wanted, count=1)
    merged = merge(base, wanted, now)
    return _by_blocks(base, wanted, now) if merged is None else merged


def _by_blocks(base: str, wanted: str, now: str) -> str:
    """Find each changed block by its text, as a log's look-alike entries mislead a line merge."""
    old = lines(base)
    for hunk in hunks(old, lines(wanted)):
        block, new = "".join(old[hunk.start : hunk.end]), "".join(hunk.lines)
        is_unique = f"\n{base}".count(f"\n{block}") == 1 == f"\n{now}".count(f"\n{block}")
        if not block.strip() or not is_unique:
            raise ClashError
        start = f"\n{now}".index(f"\n{block}")
        if not block.endswith("\n") and not now.endswith(block):
            raise ClashError
        now = now[:start] + new + now[start + len(block) :]
    return now


def _value(base: Any, wanted: Any, now: Any) -> Any:
    if now in (base, wanted) or base == wanted:
        return now if base == wanted else wanted
    if all(isinstance(value, dict) for value in (base, wanted, now)):
        members = {
            key: _value(*(value.get(key, _ABSENT) for value in (base, wanted, now)))
            for key in now | wanted
        }
        return {key: value for key, value in members.items() if value is not _ABSENT}
    if all(isinstance(value, list) for value in (base, wanted, now)):
        return _items(*map(_keyed, (base, wanted, now)))
    raise ClashError


def _keyed(items: list[Any]) -> dict[tuple[str, int], Any]:
    """Each by its id, or else its whole value. Repeats are numbered from the end of the log."""
    seen: dict[str, int] = {}
    keyed = []
    for item in reversed(items):
        name = repr(item.get("id") or item if isinstance(item, dict) else item)
        seen[name] = seen.get(name, 0) + 1
        keyed.append(((name, seen[name]), item))
    return dict(reversed(keyed))


def _items(base: dict[Any, Any], wanted: dict[Any, Any], now: dict[Any, Any]) -> list[Any]:
    # With no ids, an entry that was reworded looks like one gone and another new.
    if base.keys() - wanted.keys() - now.keys() and now.keys() - base.keys() - wanted.keys():
        raise ClashError
    members = _value(base, wanted, now)
    order = [key for key in now if key in members]
    position = len([key for key in order if key not in wanted and key not in base])
    for key in wanted:
        if key in now:
            position = order.index(key, 0) + 1 if key in members else position
        elif key in members:
            order.insert(position, key)
            position += 1
    return [members[key] for key in order]
