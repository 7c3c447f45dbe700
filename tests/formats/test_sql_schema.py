import pytest
from hypothesis import given
from hypothesis import strategies as st

from reverie.errors import ReverieError
from reverie.formats.sql_schema import MOST_CHARACTERS, read_schema

GARDEN = """
-- CREATE TABLE ghosts (id INT);
CREATE TABLE beds (
  id    UUID PRIMARY KEY,
  name  VARCHAR(40) NOT NULL DEFAULT 'a; -- b', -- as on the sign, don't shorten
  soil  JSONB
  -- .ph   REAL -- from the probe
  -- .kind TEXT
);
CREATE TABLE IF NOT EXISTS plantings (
  bed_id UUID REFERENCES Beds,
  seed INTEGER,
  year INTEGER,
  PRIMARY KEY (bed_id, seed),
  CONSTRAINT sown FOREIGN KEY (SEED, year) REFERENCES seeds (id, year) ON DELETE CASCADE
);
"""


def keys(sql):
    return [f"{k.table}.{k.column}>{k.to_table}.{k.to_column}" for k in read_schema(sql).keys]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_columns_keep_their_types_remarks_and_subfields(newline):
    beds, plantings, seeds = read_schema(GARDEN.replace("\n", newline)).tables
    assert [(it.name, it.type, it.remark, it.is_key) for it in beds.columns] == [
        ("id", "UUID", "", True),
        ("name", "VARCHAR(40)", "as on the sign, don't shorten", False),
        ("soil", "JSONB", "", False),
        (".ph", "REAL", "from the probe", False),
        (".kind", "TEXT", "", False),
    ]
    assert [it.is_key for it in plantings.columns] == [True, True, False]
    assert (seeds.name, seeds.columns) == ("seeds", [])


def test_inline_and_table_level_keys_are_both_found():
    assert keys(GARDEN) == [
        "plantings.bed_id>beds.id",
        "plantings.seed>seeds.id",
        "plantings.year>seeds.year",
    ]


@pytest.mark.parametrize(
    "sql",
    [
        "create table a (id int primary key) create table b (a int references a(id))",
        "CREATE TABLE `a` (`id` int AUTO_INCREMENT, PRIMARY KEY (`id`)) ENGINE=InnoDB;"
        "CREATE TABLE `b` (`a` int unsigned, KEY k (`a`), FOREIGN KEY (`a`) REFERENCES `a` (`id`));",
        "CREATE TABLE a (id INTEGER PRIMARY KEY AUTOINCREMENT); CREATE TABLE b (a REFERENCES a);",
        'CREATE TABLE "a" (id int); CREATE TABLE b (a int); ALTER TABLE a OWNER TO me;'
        "ALTER TABLE ONLY public.b ADD CONSTRAINT f FOREIGN KEY (a) REFERENCES public.a(id);",
        "CREATE TABLE [a] ([id] INT IDENTITY(1,1)); CREATE TABLE [b] ([a] INT REFERENCES [a]([id]));",
    ],
)
def test_the_common_dialects_give_the_same_key(sql):
    assert keys(sql) == ["b.a>a.id"]
    assert read_schema(sql).unread == []


def test_a_statement_that_cannot_be_read_is_named_and_the_rest_is_drawn():
    schema = read_schema("CREATE TABLE odd (\n ??? ((;\nCREATE TABLE fine (id INT);")
    assert [it.name for it in schema.tables] == ["fine"]
    assert schema.unread == ["CREATE TABLE odd ("]


def test_too_much_sql_is_refused():
    with pytest.raises(ReverieError, match="at most"):
        read_schema(" " * (MOST_CHARACTERS + 1))


@given(st.integers(0, len(GARDEN)), st.integers(0, 30), st.text("(),;'-\n` a", max_size=3))
def test_in_damaged_sql_every_key_still_joins_listed_tables(start, length, typed):
    schema = read_schema(GARDEN[:start] + typed + GARDEN[start + length :])
    names = {table.name for table in schema.tables}
    assert all({key.table, key.to_table} <= names for key in schema.keys)
