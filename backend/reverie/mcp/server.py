"""The MCP server. A tool is a function of the index, described by its docstring and annotations."""

import functools
import inspect
from collections.abc import Callable
from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from reverie.errors import ReverieError
from reverie.index.index import Index
from reverie.mcp import tools
from reverie.vault.location import Vault

_INSTRUCTIONS = (
    "This project's memory: its tasks, decisions and notes, as Markdown files. Call snapshot once "
    "if you have not been given it, and recall before you search the code or decide something. "
    "Keep tasks current as you work."
)


def _bound(tool: Callable[..., str], index: Index) -> Callable[..., str]:
    @functools.wraps(tool)
    def run(**arguments: Any) -> str:
        try:
            with index.lock:
                index.vault.require_present()
                index.refresh()
                return tool(index, **arguments)
        except ReverieError as error:
            raise ToolError(str(error)) from error

    signature = inspect.signature(tool)
    run.__signature__ = signature.replace(parameters=list(signature.parameters.values())[1:])  # type: ignore[attr-defined]
    return run


def serve(vault: Vault, *, read_only: bool) -> None:
    server = MCPServer(
        "reverie", instructions=_INSTRUCTIONS, version=version("reverie"), log_level="WARNING"
    )
    index = Index(vault)
    for found in iter_modules(tools.__path__):
        module = import_module(f"{tools.__name__}.{found.name}")
        for tool in (*module.READING, *(() if read_only else module.WRITING)):
            hints = ToolAnnotations(read_only_hint=tool in module.READING, open_world_hint=False)
            server.add_tool(
                _bound(tool, index),
                description=" ".join(tool.__doc__.split()),
                annotations=hints,
                structured_output=False,
            )
    server.run()
