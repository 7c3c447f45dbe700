"""The tables and foreign keys that SQL text declares."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from reverie.errors import ReverieError
from reverie.formats.text import with_lf

MOST_CHARACTERS = 500_000
_DIALECTS = ("postgres", "mysql", "sqlite", "tsql")
# Statements are told apart here, so that one which no dialect reads costs only itself.
_PIECE = re.compile(
    r"""(?sx) (?P<remark> --[^\n]* | /\*.*?(?:\*/|\Z) ) | '[^']*' | "[^"\n]*" | `[^`\n]*`
    | (?P<start> (?i:\b(?:create(?:\s+\w+){0,3}?|alter)\s+table\b) ) | (?P<end> ; )"""
)
_TYPE = re.compile(r"(?i)\s*([\w.\[\]]+(?: precision| varying)?(?: ?\([^)\n]*\))?(?:\[\])*)")
_REMARK = re.compile(r"(?:[^'\n-]|'[^'\n]*'|-(?!-))*+--\s*(.*)")
_SUBFIELD = re.compile(r"\s*--\s*(\.\S+)[ \t]*((?!--)\S*)[ \t-]*(.*)")

logging.getLogger("sqlglot").setLevel(logging.ERROR)


@dataclass
class TableColumn:
    name: str  # That of a JSON column's subfield starts with a dot.
    type: str
    remark: str = ""
    is_key: bool = False


@dataclass
class SchemaTable:
    name: str
    columns: list[TableColumn]


@dataclass(frozen=True)
class ForeignKey:
    table: str
    column: str
    to_table: str
    to_column: str  # Empty if it is not known.


@dataclass
class Schema:
    tables: list[SchemaTable] = field(default_factory=list)
    keys: list[ForeignKey] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # The first line of each such statement.


def _statements(text: str) -> Iterator[str]:
    start = None
    for piece in _PIECE.finditer(text):
        if piece.lastgroup in ("start", "end"):
            if start is not None:
                yield text[start : piece.start()]
            start = piece.start() if piece.lastgroup == "start" else None
    if start is not None:
        yield text[start:]


def _parse(statement: str) -> exp.Create | exp.Alter | None:
    for dialect in _DIALECTS:
        try:
            tree = sqlglot.parse_one(statement, dialect=dialect)
        except (SqlglotError, RecursionError):
            continue
        if isinstance(tree, exp.Create | exp.Alter):
            return tree
    return None


def _columns(statement: str, node: exp.ColumnDef | exp.Identifier) -> Iterator[TableColumn]:
    """A column with its type as it was typed, then its subfields."""
    name = node.this if isinstance(node, exp.ColumnDef) else node
    after = name.meta.get("end", len(statement)) + 1
    kind = _TYPE.match(statement, after) if node.args.get("kind") else None
    remark = _REMARK.match(statement, after)
    comment = node.find(exp.CommentColumnConstraint)
    yield TableColumn(
        node.name,
        kind[1] if kind else "",
        comment.name if comment else remark[1].strip() if remark else "",
        is_key=bool(node.find(exp.PrimaryKeyColumnConstraint)),
    )
    position = statement.find("\n", after)
    while position >= 0 and (subfield := _SUBFIELD.match(statement, position)):
        yield TableColumn(subfield[1], subfield[2], subfield[3])
        position = subfield.end()


def _names(nodes: list[exp.Expression]) -> list[str]:
    return [name.name for node in nodes if (name := node.find(exp.Identifier))]


def _full_name(table: exp.Table) -> str:
    return ".".join(part.name for part in table.parts)


class _Reader:
    def __init__(self) -> None:
        self.tables: dict[str, SchemaTable] = {}
        self.references: list[tuple[SchemaTable, list[str], str, list[str]]] = []

    def table(self, name: str) -> SchemaTable:
        """`users` and `public.users` are one table. One that is only referred to has no columns."""
        wanted = name.lower()
        namesakes = (
            table
            for key, table in self.tables.items()
            if key.endswith(f".{wanted}") or wanted.endswith(f".{key}")
        )
        known = self.tables.get(wanted) or next(namesakes, None)
        return known or self.tables.setdefault(wanted, SchemaTable(name, []))

    def add(self, statement: str, tree: exp.Create | exp.Alter) -> None:
        if not (subject := tree.this.find(exp.Table)):
            return
        if isinstance(tree, exp.Create):
            table = self.tables[_full_name(subject).lower()] = SchemaTable(_full_name(subject), [])
            members = tree.this.expressions
        else:
            table, members = self.table(_full_name(subject)), tree.args["actions"]
        for member in members:
            if isinstance(member, exp.ColumnDef | exp.Identifier):
                table.columns += _columns(statement, member)
        keys = {
            it.lower() for key in tree.find_all(exp.PrimaryKey) for it in _names(key.expressions)
        }
        for column in table.columns:
            column.is_key |= column.name.lower() in keys
        for reference in tree.find_all(exp.Reference, bfs=False):
            owner = reference.find_ancestor(exp.ForeignKey, exp.ColumnDef)
            if owner and (target := reference.find(exp.Table)):
                own = (
                    [owner.name] if isinstance(owner, exp.ColumnDef) else _names(owner.expressions)
                )
                theirs = _names(reference.this.expressions)
                self.references.append((table, own, _full_name(target), theirs))

    def keys(self) -> Iterator[ForeignKey]:
        for table, own, target_name, theirs in self.references:
            target = self.table(target_name)
            theirs = theirs or [column.name for column in target.columns if column.is_key]
            for name, their_name in zip(own, [*theirs, *[""] * len(own)], strict=False):
                yield ForeignKey(
                    table.name, _spelled(table, name), target.name, _spelled(target, their_name)
                )


def _spelled(table: SchemaTable, column: str) -> str:
    return next((it.name for it in table.columns if it.name.lower() == column.lower()), column)


def read_schema(text: str) -> Schema:
    if len(text) > MOST_CHARACTERS:
        raise ReverieError(
            f"A diagram is drawn from at most {MOST_CHARACTERS:,} characters of SQL."
        )
    reader, unread = _Reader(), []
    for statement in _statements(with_lf(text)):
        if tree := _parse(statement):
            reader.add(statement, tree)
        elif re.match(r"(?is)create|.*\breferences\b", statement):
            unread.append(statement.partition("\n")[0][:80])
    keys = list(dict.fromkeys(reader.keys()))
    return Schema(list(reader.tables.values()), keys, unread)
