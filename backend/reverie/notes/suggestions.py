"""What the editor offers after `[[` and `#`."""

import heapq
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from reverie.formats import markup
from reverie.formats.note import Link
from reverie.formats.text import fold, with_lf
from reverie.index.index import Index
from reverie.notes.links import links_of
from reverie.notes.text import is_note, leniently, note_text
from reverie.vault.writing import Files

_MOST = 50


@dataclass
class LinkSuggestion:
    label: str
    detail: str
    text: str  # What goes between the brackets.


def links(index: Index, source: str, typed: str) -> list[LinkSuggestion]:
    if "#" in typed:
        return _within_note(index, source, *typed.split("#", 1))
    wanted, resolver = fold(typed.strip()), links_of(index)
    words = wanted.split()
    found = (
        (
            not form.startswith(wanted),
            wanted not in form,
            path == source,
            len(form),
            name,
            path,
            is_alias,
        )
        for form, path_form, name, path, is_alias in index.derived(_names, lambda: _names(index))
        if all(word in form or (not is_alias and word in path_form) for word in words)
    )
    offers: dict[tuple[str, str], LinkSuggestion] = {}
    for *_, name, path, is_alias in heapq.nsmallest(_MOST, found):
        text = resolver.shortest_name(path) + f"|{name}" * is_alias
        # A title and the file name made from it are one offer.
        offers.setdefault(
            (path, re.sub(r"[\W_]", "", fold(name))), LinkSuggestion(name, path, text)
        )
    return list(offers.values())


def _names(index: Index) -> list[tuple[str, str, str, str, bool]]:
    """Every file by its name, and every note by its title and aliases too."""
    names, notes = [], index.notes
    for path in links_of(index).paths:
        name = path.rpartition("/")[2].removesuffix(".md")
        others = (notes[path].title, *notes[path].aliases) if path in notes else ()
        names.append((fold(name), fold(path), name, path, False))
        for other in dict.fromkeys(map(_linkable, others)):
            if other and other != name:
                names.append((fold(other), "", other, path, True))
    return names


def _linkable(text: str) -> str:
    return " ".join(re.sub(r"[\[\]|#^]", " ", text).split())


def _within_note(index: Index, source: str, target: str, typed: str) -> list[LinkSuggestion]:
    path = links_of(index).resolve(source, Link(target.strip(), "", "", 0))
    if not path or not is_note(path):
        return []
    body = markup.without_comments(with_lf(leniently(note_text(Files(index.vault), path))[0].body))
    if typed.startswith("^"):
        blocks = re.finditer(r"(?m)^(.*)(?<!\S)(\^[A-Za-z0-9-]+)[ \t]*$", body)
        places = ((block[2], markup.plain(block[1])[:80]) for block in blocks)
    else:
        places = ((_linkable(it.title), f"H{it.level}") for it in markup.headings(body))
    matching = (place for place in places if fold(typed) in fold(place[0]))
    return [
        LinkSuggestion(name, detail, f"{target}#{name}") for name, detail in islice(matching, _MOST)
    ]


def tag_counts(index: Index) -> list[tuple[str, int]]:
    """Most used first. Spellings that differ only in letter case are one tag."""
    spellings: dict[str, str] = {}
    tagged = (tag for note in index.notes.values() for tag in note.tags)
    return Counter(spellings.setdefault(tag.casefold(), tag) for tag in tagged).most_common()


def tags(index: Index) -> list[str]:
    """Those that can be written in the text, which `topic:sleep` cannot."""
    return [tag for tag, _ in tag_counts(index) if re.fullmatch(markup.TAG_NAME, tag)]
