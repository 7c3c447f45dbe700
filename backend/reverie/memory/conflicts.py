"""Merging the home's JSON files, as git's merge driver or after git has left its markers."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from reverie.board.documents import new_entry
from reverie.board.views import DEFAULT_CARD_PROPS, DEFAULT_VIEWS
from reverie.errors import FormatError, NotFoundError, ReverieError
from reverie.formats import conflict_markers, json_merge, json_text
from reverie.formats.conflict_markers import Sides
from reverie.formats.json_merge import ABSENT, Clash, Side
from reverie.formats.text import BOM, lines, newline_of, with_lf
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.vault import git, location
from reverie.vault.location import Vault
from reverie.vault.writing import Files, reading

_LONGEST_SHOWN = 400
# What the app calls the keys of its JSON files.
_WORDS = {
    "views": "Views",
    "name": "Name",
    "layout": "Layout",
    "groupBy": "Group by",
    "subGroupBy": "Swimlanes",
    "sortBy": "Sort by",
    "sortDir": "Sort direction",
    "search": "Search",
    "filters": "Filters",
    "minRice": "Least RICE score",
    "cardProps": "Card properties",
}


@dataclass
class MergeQuestion:
    key: str
    place: list[str]
    ours: str | None  # None where that side deleted it.
    theirs: str | None


def _base(path: str, text: str | None, ours: Any, theirs: Any) -> Any:
    base = ABSENT if text is None or json_text.is_blank(text) else json_text.parse(text)
    is_board = path.replace("\\", "/").endswith(location.SHARED_BOARD)
    if not (is_board and isinstance(ours, dict) and isinstance(theirs, dict)):
        return base
    # A first save writes out the defaults, which were the starting point of both sides.
    base = base if isinstance(base, dict) else {}
    defaults = {"views": list(map(new_entry, DEFAULT_VIEWS)), "cardProps": DEFAULT_CARD_PROPS}
    written = (key for key in defaults if ours.get(key) and theirs.get(key) and not base.get(key))
    return base | {key: defaults[key] for key in written}


def merged(
    path: str, sides: Sides, choices: Mapping[str, Side] | None = None, otherwise: Side = "ours"
) -> tuple[str, list[Clash]]:
    """The merged text, in the layout of our side, and the fields that both sides changed."""
    ours, theirs = json_text.parse(sides.ours), json_text.parse(sides.theirs)
    base = _base(path, sides.base, ours, theirs)
    try:
        value, clashes = json_merge.merge(base, ours, theirs, choices, otherwise)
        return json_text.rewrite(sides.ours, value), clashes
    except RecursionError as error:
        raise FormatError("its JSON is nested too deeply") from error


def merged_or_marked(path: str, sides: Sides) -> tuple[str, list[Clash]]:
    """Like `merged`, with conflict markers around just the fields that clash."""
    text, clashes = merged(path, sides)
    if clashes:
        text = conflict_markers.joined(text, merged(path, sides, otherwise="theirs")[0])
    return text, clashes


def _bare_lines(text: str) -> set[str]:
    return {line.strip(f"{BOM} \t\r\n,") for line in lines(text)}


def _candidates(vault: Vault, path: str, text: str) -> list[Sides]:
    """The three versions, by each way of knowing them, the best first.

    git may line up the wrong objects, so its own copies beat what the markers say, unless someone
    has typed in the file since.
    """
    shown = (git.run(vault, "cat-file", "blob", f":{stage}:./{path}") for stage in (1, 2, 3))
    base, ours, theirs = (None if result.returncode else result.stdout for result in shown)
    if ours is None or theirs is None:
        marked = conflict_markers.split(text)
        return [marked, marked._replace(base=None)]
    typed = _bare_lines(text) - _bare_lines("\n".join((base or "", ours, theirs)))
    if all(conflict_markers.is_marker(line) for line in typed if line.strip("[]{}")):
        # The copies come without the line ends of the checkout.
        copies = Sides(base, with_lf(ours).replace("\n", newline_of(text)), theirs)
        with suppress(FormatError):
            return [copies, conflict_markers.split(text)._replace(base=None)]
        return [copies]
    return [conflict_markers.split(text)._replace(base=base)]


def _resolved(files: Files, path: str, choices: Mapping[str, Side]) -> tuple[str, list[Clash]]:
    if not (path.startswith(f"{files.vault.home}/") and path.endswith(".json")):
        raise ReverieError(f"Only the JSON files in {files.vault.home}/ can be merged by field.")
    text = files.read(path)
    if text is None or not any(map(conflict_markers.is_marker, lines(text))):
        raise NotFoundError(f"{path} has no conflict markers.")
    with reading(path):
        for sides in _candidates(files.vault, path, text):
            with suppress(FormatError):
                return merged(path, sides, choices)
        raise FormatError("one side of its conflict is not valid JSON; mend it by hand")


def _shown(value: Any) -> str | None:
    if value is ABSENT:
        return None
    if isinstance(value, dict) and value.keys() <= {"inc", "exc"}:
        sides = (("is", value.get("inc")), ("is not", value.get("exc")))
        words = [
            f"{verb} {', '.join(map(str, it))}" for verb, it in sides if it and type(it) is list
        ]
        return "; ".join(words) or "any"
    if isinstance(value, dict) and (name := json_merge.name_of(value)) != "an item":
        value = f"“{name}”, with its changes"
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


def question(clash: Clash) -> MergeQuestion:
    place = [_WORDS.get(part, part) for part in clash.place if part != "config"]
    return MergeQuestion(clash.key, place, _shown(clash.ours), _shown(clash.theirs))


def conflicted_files(index: Index) -> list[str]:
    return [
        problem.path
        for problem in index.problems
        if problem.path.endswith(".json") and "conflict markers" in problem.cause
    ]


def resolve(
    index: Index, path: str, choices: Mapping[str, Side], otherwise: Side | None = None
) -> Saved[list[MergeQuestion]]:
    """Write the merge. If a clash is left unsettled, write nothing and return all the questions."""

    def work(files: Files) -> list[MergeQuestion]:
        text, clashes = _resolved(files, path, choices)
        if any(clash.key not in choices for clash in clashes):
            if otherwise is None:
                return list(map(question, clashes))
            text, _ = _resolved(files, path, {it.key: otherwise for it in clashes} | dict(choices))
        files.write(path, text)
        return []

    return save(index, work)
