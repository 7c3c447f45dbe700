"""What the filter menus and field pickers offer."""

from collections import Counter
from dataclasses import dataclass

from reverie.board.fields import NONE, fields_of, folded, label_of, values_in_order
from reverie.board.grid import Group
from reverie.tasks.context import Context
from reverie.tasks.sources import SourceInfo, source_infos


@dataclass
class FieldOptions:
    name: str
    label: str
    edits: str
    groups: bool
    kind: str
    words: list[Group]  # Such as @me, which only a filter can say.
    values: list[Group]


@dataclass
class Options:
    fields: list[FieldOptions]
    sources: dict[str, SourceInfo]


def options_for(context: Context) -> Options:
    return Options(_field_options(context), source_infos())


def _field_options(context: Context) -> list[FieldOptions]:
    tasks = context.index.tasks
    options = []
    for name, field in fields_of(context.index).items():
        counts: Counter[str] = Counter()
        for written, count in Counter(map(field.written, tasks)).items():
            for key in folded(written):
                counts[key] += count
        values = [
            Group(value, label_of(field, value, context), counts[key])
            for key, value in values_in_order(field, tasks, context).items()
            if key != NONE or counts[key]
        ]
        words = [
            Group(
                word,
                label,
                sum(g.count for g in values if g.value in field.wanted([word], context)),
            )
            for word, label in field.words
        ]
        options.append(
            FieldOptions(name, field.label, field.edits, field.groups, field.kind, words, values)
        )
    return options
