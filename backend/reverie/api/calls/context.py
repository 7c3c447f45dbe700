"""The Context page: what an agent is told, and the setup that tells it."""

from dataclasses import dataclass
from typing import Literal

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.board.views import list_views
from reverie.index.config import save_config
from reverie.index.saving import Saved
from reverie.install import setup
from reverie.install.setup import SetupChoices, SetupReport
from reverie.snapshot import status_commands, status_settings
from reverie.snapshot.build import build_snapshot
from reverie.snapshot.sections import size_of
from reverie.snapshot.status_settings import StatusCommand

SetupAction = Literal["setup", "update", "uninstall"]


@dataclass
class ContextLayer:
    name: str
    text: str
    size: int


@dataclass
class AgentContext:
    layers: list[ContextLayer]
    budget: int
    cap: int
    warning: str | None


@dataclass
class ContextSettings:
    context_budget: int | None
    context_cap: int | None
    context_view: str | None
    views: dict[str, str]
    commands: list[StatusCommand]


@call("context")
def context(live: LiveVault) -> AgentContext:
    snapshot = build_snapshot(live.index)
    layers = [ContextLayer(name, text, size_of(text)) for name, text in snapshot.layers]
    return AgentContext(layers, snapshot.budget, snapshot.cap, snapshot.warning)


@call("context/standing")
def standing(live: LiveVault) -> Literal["absent", "outdated", "current"]:
    return setup.standing(live.vault)


@call("context/setup")
def set_up(
    live: LiveVault, action: SetupAction, preview: bool, pointer: bool = False, checks: bool = True
) -> SetupReport:
    if action == "setup":
        report = setup.set_up(live.vault, SetupChoices(pointer, checks), preview=preview)
    else:
        run = setup.update if action == "update" else setup.uninstall
        report = run(live.vault, preview=preview)
    if not preview:
        live.index.refresh()
        live.notify()
    return report


@call("context/settings")
def settings(live: LiveVault) -> ContextSettings:
    index, config = live.index, live.index.config
    views = {view.id: view.name for view in list_views(index)}
    commands = status_settings.listed(index)
    return ContextSettings(
        config.context_budget, config.context_cap, config.context_view, views, commands
    )


@call("context/save-size")
def save_size(
    live: LiveVault, name: Literal["context_budget", "context_cap"], value: int | None
) -> Saved[None]:
    return save_config(live.index, {name: value})


@call("context/save-view")
def save_view(live: LiveVault, view: str | None) -> Saved[None]:
    return save_config(live.index, {"context_view": view})


@call("context/save-command")
def save_command(live: LiveVault, name: str, line: str | None) -> Saved[None]:
    return status_settings.save(live.index, name, line)


@call("context/approve")
def approve(live: LiveVault, words: list[str], allowed: bool) -> None:
    status_commands.allow(live.index, words, allowed=allowed)
    status_commands.run_due(live.index)
