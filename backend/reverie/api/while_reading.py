"""The calls that are answered while a very large vault is read for the first time.

Each reads, or changes only the files that it names. Any other is refused until the index is whole:
a rename, for one, would miss the links in files that are still unread.
"""

_GROUPS = {"board", "body", "graph", "schema", "search", "tasks", "undo", "version", "views"}
CALLS = {
    "git/tracked",
    "notes/anchor",
    "notes/connections",
    "notes/create",
    "notes/files",
    "notes/keep-copy",
    "notes/list",
    "notes/new-folder",
    "notes/open-in",
    "notes/part",
    "notes/pin",
    "notes/preview",
    "notes/save",
    "notes/show",
    "notes/suggest-links",
    "notes/suggest-tags",
    "notes/tags",
}


def needs_whole_index(name: str) -> bool:
    return name not in CALLS and name.partition("/")[0] not in _GROUPS
