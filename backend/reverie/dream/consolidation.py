"""Consolidated notes. Each names its sources with their checksums, so any clone can trust it."""

from collections.abc import Sequence

from reverie.dream import claims
from reverie.dream.likeness import body_of
from reverie.dream.night import CONSOLIDATED, finding_id
from reverie.errors import FormatError
from reverie.formats import frontmatter
from reverie.formats.task import stem
from reverie.index.index import Index
from reverie.index.saving import save
from reverie.memory.knowledge import write_note
from reverie.memory.weights import checksum_of
from reverie.notes.links import Resolver
from reverie.notes.relinking import relocated
from reverie.sleep.redaction import redact
from reverie.vault.scan import read_leniently

_SOURCES = "consolidates"


def folder_of(index: Index) -> str:
    return index.vault.in_home(f"knowledge/{CONSOLIDATED}")


def sources_of(index: Index, path: str) -> dict[str, str]:
    """Each source's checksum, as it was when it was merged."""
    try:
        entries = frontmatter.read(read_leniently(index.vault, path)).strings(_SOURCES)
    except FormatError:
        return {}
    return {source: checksum for checksum, _, source in (it.partition(" ") for it in entries)}


def _additions(kept: str, body: str) -> list[str]:
    """The sentences of `body` with something to say that `kept` lacks."""
    known = claims.sentences(kept)
    words, numbers = set().union(*(it.stems for it in known)), set(claims.numbers(kept))
    return [
        sentence.text
        for sentence, _, share in claims.counterparts(claims.sentences(body), known)
        if (share < 0.5 and sentence.stems - words)
        or len(sentence.stems - words) > 0.4 * len(sentence.stems)
        or set(claims.numbers(sentence.text)) - numbers
    ]


def consolidate(index: Index, texts: dict[str, str], names: Resolver) -> str:
    """Write the fullest text, with what the others add. Two clones would write the same bytes."""
    bodies = {path: body_of(text) for path, text in sorted(texts.items())}
    paths = sorted(bodies, key=lambda path: -len(bodies[path]))
    notes = [index.part("note", path) for path in paths]
    name = redact(f"{stem(paths[0])}-{CONSOLIDATED}")

    def copied(path: str) -> str:
        has_addresses = "](" in bodies[path] or "./" in bodies[path]
        new = f"{folder_of(index)}/{name}.md"
        return relocated(index, path, new, bodies[path]) if has_addresses else bodies[path]

    def cited(path: str) -> str:
        return f"[[{names.shortest_name(path)}]]"

    body = copied(paths[0])
    for path in paths[1:]:
        if added := _additions(body, copied(path)):
            body += f"\n\n## Also in {cited(path)}\n\n{_listed(added)}"
    body += f"\n\n## Sources\n\n{_listed(list(map(cited, paths)))}"
    titles = dict.fromkeys(redact(name) for it in notes for name in (it.title, *it.aliases))
    title, *other_titles = titles
    properties: dict[str, str | Sequence[str] | None] = {
        "id": f"dream_{finding_id('merge', *paths)}",
        "date": max(it.date or "" for it in notes) or None,
        "type": CONSOLIDATED,
        "also_titled": other_titles,
        _SOURCES: [f"{checksum_of(texts[path])} {path}" for path in bodies],
    }
    return save(
        index,
        lambda files: write_note(
            files,
            title,
            redact(body),
            description=redact(max((it.description for it in notes), key=len)),
            tags=[tag for it in notes for tag in it.tags if redact(tag) == tag],
            folder=CONSOLIDATED,
            file_name=name,
            properties=properties,
        ),
    ).result


def _listed(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
