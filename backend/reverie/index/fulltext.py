"""The full-text tables of the cache."""

import sqlite3

from reverie.index.tables import Rewrite, Tables, insert, of_files
from reverie.vault import location

_OPTIONS = """content='', tokenize="porter unicode61 remove_diacritics 0 categories 'L* N* M*'" """
_MERGED_PAGES, _MERGED_PAGES_A_FILE, _MERGED_AT_ONCE = 50, 4, 1500


class FullText(Tables):
    name = "search"
    schema = (
        "DROP TABLE IF EXISTS passages",
        "DROP TABLE IF EXISTS texts",
        "DROP TABLE IF EXISTS words",
        "DROP TABLE IF EXISTS titles",
        """CREATE TABLE passages (id INTEGER PRIMARY KEY, path, item, line, kind, tags, title,
           is_opening, in_file)""",
        "CREATE INDEX passages_by_path ON passages (path)",
        "CREATE TABLE texts (id INTEGER PRIMARY KEY, about, text)",
        f"CREATE VIRTUAL TABLE words USING fts5(title, about, headings, text, {_OPTIONS})",
        # Asking `words` for one column reads the places of a word in all of them.
        f"CREATE VIRTUAL TABLE titles USING fts5(title, columnsize=0, {_OPTIONS})",
        "INSERT INTO words (words, rank) VALUES ('hashsize', 16000000)",
        # Left to itself, SQLite merges during a large fill, and all at once after some small edit.
        "INSERT INTO words (words, rank) VALUES ('automerge', 0), ('crisismerge', 1000)",
        "INSERT INTO words (words, rank) VALUES ('usermerge', 8)",
    )

    def covers(self, path: str) -> bool:
        return super().covers(path) or path == self.index.vault.in_home(location.CHANGELOG)

    def tidy(self, db: sqlite3.Connection, renewed: int) -> None:
        pages = _MERGED_PAGES + _MERGED_PAGES_A_FILE * renewed
        for done in range(0, pages, _MERGED_AT_ONCE):
            with db:  # Short transactions keep the log small, and let other processes write.
                step = min(_MERGED_AT_ONCE, pages - done)
                db.execute("INSERT INTO words (words, rank) VALUES ('merge', ?)", [step])

    def read(self, paths: list[str]) -> tuple[Rewrite, set[str]]:
        from reverie.index.passages import Passage, columns, passages_of

        index, home = self.index, self.index.vault.home
        read = {path: passages_of(index, home, path) for path in paths if path in index.stamps}
        new = [passage for passages in read.values() for passage in passages or ()]
        indexed = [columns(passage) for passage in new]

        def rewrite(db: sqlite3.Connection) -> None:
            old = of_files(db, "SELECT * FROM passages JOIN texts USING (id)", paths)
            for number, *passage in sorted(old):  # Out of order, each would flush the index.
                # The index keeps no text of its own, so it must be told what to forget.
                was = columns(Passage(*passage))
                db.execute(
                    "INSERT INTO titles (titles, rowid, title) VALUES ('delete', ?, ?)",
                    (number, was[0]),
                )
                db.execute(
                    "INSERT INTO words (words, rowid, title, about, headings, text)"
                    " VALUES ('delete', ?, ?, ?, ?, ?)",
                    (number, *was),
                )
                db.execute("DELETE FROM passages WHERE id = ?", [number])
                db.execute("DELETE FROM texts WHERE id = ?", [number])
            first = db.execute("SELECT ifnull(max(id), 0) + 1 FROM passages").fetchone()[0]
            insert(db, "passages", [(n, *it[:-2]) for n, it in enumerate(new, first)])
            insert(db, "texts", [(n, *it[-2:]) for n, it in enumerate(new, first)])
            words = [(n, *it) for n, it in enumerate(indexed, first)]
            insert(db, "titles (rowid, title)", [it[:2] for it in words])
            insert(db, "words (rowid, title, about, headings, text)", words)

        return rewrite, {path for path, passages in read.items() if passages is None}
