"""Plain functions as JSON calls. Their annotations check requests and give the web UI its types."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar, get_origin

import pydantic_core

from reverie.api.live import LiveVault
from reverie.api.recorder import record_later
from reverie.api.session import Session
from reverie.api.while_reading import needs_whole_index
from reverie.errors import NotFoundError, ReverieError
from reverie.formats.settings_reader import adapter
from reverie.index.saving import Saved

F = TypeVar("F", bound=Callable[..., Any])


class BadRequestError(ReverieError):
    pass


@dataclass
class Call:
    """The function's first parameter is the `Session`, or the `LiveVault` that the page shows."""

    function: Callable[..., Any]
    needs_vault: bool
    needs_whole_index: bool
    saves: bool
    parameters: list[inspect.Parameter]

    def run(self, session: Session, vault_id: str | None, body: bytes) -> bytes:
        arguments = self._arguments(body)
        if not self.needs_vault:
            return pydantic_core.to_json(self.function(session, **arguments))
        live = session.vault_with_id(vault_id)
        if self.needs_whole_index:
            live.require_whole()
        if self.saves:
            with live.saving():
                return self._answer(live, arguments)
        live.wait_for_reading()
        return self._answer(live, arguments)

    def _answer(self, live: LiveVault, arguments: dict[str, Any]) -> bytes:
        try:
            result = self.function(live, **arguments)
        except ReverieError:
            live.vault.require_present()  # The deeper cause of whatever was not found.
            raise
        if isinstance(result, Saved):
            record_later(live, result.changes)
            # The watcher does not look at personal folders, which some pages show.
            live.publish("files", [change.path for change in result.changes])
            result = {"result": result.result, "undo": live.remember(result.changes)}
            live.notify()
        return pydantic_core.to_json(result)

    def _arguments(self, body: bytes) -> dict[str, Any]:
        try:
            given = pydantic_core.from_json(body or b"{}", allow_inf_nan=False)
        except ValueError as error:
            raise BadRequestError(f"The request is not JSON: {error}.") from error
        names = [parameter.name for parameter in self.parameters]
        if not isinstance(given, dict) or given.keys() - names:
            raise BadRequestError(f"The request must be an object with only: {', '.join(names)}.")
        return {
            parameter.name: _checked(parameter, given)
            for parameter in self.parameters
            if parameter.name in given or parameter.default is parameter.empty
        }


def _checked(parameter: inspect.Parameter, given: dict[str, Any]) -> Any:
    if parameter.name not in given:
        raise BadRequestError(f"The request lacks {parameter.name}.")
    try:
        return adapter(parameter.annotation).validate_python(given[parameter.name])
    except pydantic_core.ValidationError as error:
        raise BadRequestError(f"{parameter.name}: {error.errors()[0]['msg']}.") from error


CALLS: dict[str, Call] = {}


def call_named(name: str) -> Call:
    group = name.partition("/")[0]
    module = f"reverie.api.calls.{group}"
    if name not in CALLS and group.isalpha() and find_spec(module):
        import_module(module)
    if name not in CALLS:
        raise NotFoundError("There is no such call.")
    return CALLS[name]


def call(name: str) -> Callable[[F], F]:
    """Serve the function at `api/<name>`."""

    def register(function: F) -> F:
        signature = inspect.signature(function)
        first, *rest = signature.parameters.values()
        saves = get_origin(signature.return_annotation) is Saved
        needs_vault = first.annotation is LiveVault
        CALLS[name] = Call(function, needs_vault, needs_whole_index(name), saves, rest)
        return function

    return register
