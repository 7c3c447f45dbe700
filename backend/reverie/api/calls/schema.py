"""Entity-relationship diagrams."""

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.formats.sql_schema import Schema, read_schema


@call("schema")
def schema(live: LiveVault, sql: str) -> Schema:
    return read_schema(sql)
