"""Release notes in Markdown, from a version's changelog entries and completed tasks."""

import re
from collections import Counter
from collections.abc import Sequence

from reverie.formats.releases import ChangelogEntry
from reverie.memory.releases import Plan, task_references
from reverie.tasks.context import Context

_BREAKING, _OTHER = "Breaking changes", "Other changes"
_HEADINGS = {"feat": "New", "fix": "Fixed", "perf": "Faster"}


def _plain(text: str) -> str:
    """One line, in which `<div>` stays text. Code spans are left as they are."""
    line = " ".join(text.split())
    return re.sub(r"(`+).*?\1|<", lambda match: match[0] if match[1] else r"\<", line)


def _current(entries: Sequence[ChangelogEntry]) -> list[ChangelogEntry]:
    """Less those that a later one replaces, where its `date|scope` leaves no doubt which."""
    replaced = {entry.supersedes for entry in entries}
    names = [
        "" if it.supersedes == f"{it.date}|{it.scope}" else f"{it.date}|{it.scope}"
        for it in entries
    ]
    counts = Counter(names)
    return [
        entry
        for entry, name in zip(entries, names, strict=True)
        if not (name and name in replaced and counts[name] == 1)
    ]


def contributors(plan: Plan, entries: Sequence[ChangelogEntry]) -> list[str]:
    authors = [author for entry in entries for author in entry.authors]
    assignees = [person for task in plan.completed for person in task.assignees]
    return sorted({*plan.release.contributors, *authors, *assignees})


def release_notes(context: Context, plan: Plan, entries: Sequence[ChangelogEntry]) -> str:
    release = plan.release
    groups: dict[str, list[str]] = {name: [] for name in (_BREAKING, *_HEADINGS.values(), _OTHER)}
    for entry in _current(entries):
        heading = _BREAKING if entry.breaking else _HEADINGS.get(entry.type, _OTHER)
        text = _plain(entry.description or entry.summary if entry.breaking else entry.headline)
        groups[heading].append(f"**{_plain(entry.scope)}:** {text}" if entry.scope else text)
    told = {reference for entry in entries for reference in entry.references}
    groups["Also completed" if entries else "Completed"] = [
        _plain(task.title) for task in plan.completed if told.isdisjoint(task_references([task]))
    ]
    when = release.date if plan.is_shipped else "unreleased"
    parts = [f"# {_plain(release.version)}" + (f" ({when})" if when else ""), release.summary]
    for heading, lines in groups.items():
        if lines:
            parts += [f"## {heading}", "\n".join(f"- {line}" for line in lines)]
    if people := contributors(plan, entries):
        parts.append(f"Contributors: {_plain(', '.join(map(context.name_of, people)))}.")
    return "\n\n".join(filter(None, parts)) + "\n"
