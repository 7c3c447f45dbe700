"""The graph of notes."""

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.notes.graph import Graph, graph_of


@call("graph")
def graph(live: LiveVault, around: str | None = None, depth: int = 1) -> Graph:
    return graph_of(live.index, around, depth)
