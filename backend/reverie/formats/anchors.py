"""Finding the heading or `^block` that a link names."""

import re

from reverie.formats import markup

_LIST_ITEM = re.compile(r"[ \t>]*(?:[-*+]|\d+[.)])\s")


def _comparable(heading: str) -> str:
    """Only letters and digits count, so `#my-heading` from a code host finds it as well."""
    return re.sub(r"[\W_]+", "", markup.name_form(markup.plain(heading)))


def anchored_lines(body: str, anchor: str) -> range | None:
    """The lines of that section or block, counted from 0. `body` has LF line ends."""
    body = markup.without_comments(body)
    return _block(body, anchor[1:]) if anchor.startswith("^") else _section(body, anchor)


def _section(body: str, anchor: str) -> range | None:
    headings = list(markup.headings(body, first_line=0))
    found, end = None, body.count("\n") + 1
    for name in filter(None, anchor.split("#")):
        alike = [it for it in headings if _comparable(it.title) == _comparable(name)]
        if not alike:
            return None
        # `C` and `C++` compare alike.
        found = next((it for it in alike if it.title.lower() == name.strip().lower()), alike[0])
        later = [it for it in headings if it.line > found.line]
        end = next((it.line for it in later if it.level <= found.level), end)
        headings = [it for it in later if it.line < end]
    return range(found.line, end) if found else None


def _block(body: str, name: str) -> range | None:
    match = re.search(rf"(?mi)\^(?<!\S\^){re.escape(name)}[ \t]*$", body)
    if not match:
        return None
    lines = body.split("\n")
    first = last = body.count("\n", 0, match.start())
    names_what_is_above = lines[last].strip() == match[0].strip()
    while names_what_is_above and first and not lines[first - 1].strip():
        first -= 1
    while first and lines[first - 1].strip() and not re.match(r"#+ ", lines[first - 1]):
        if not names_what_is_above and _LIST_ITEM.match(lines[first]):
            break
        first -= 1
    return range(first, last + 1)
