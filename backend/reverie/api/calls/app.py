"""Choosing a vault, preferences and settings."""

from dataclasses import dataclass
from pathlib import Path

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.api.session import Session
from reverie.index.config import save_config
from reverie.index.saving import Saved, revert
from reverie.install import new_vault
from reverie.tasks.context import Context
from reverie.vault import git, preferences, programs
from reverie.vault.location import open_vault
from reverie.vault.preferences import Theme
from reverie.vault.user_folders import documents_folder


@dataclass
class Folder:
    name: str
    path: str
    exists: bool


@dataclass
class App:
    vault_id: str | None
    vault: Folder | None
    recent: list[Folder]
    theme: Theme
    zoom: float
    has_window: bool
    documents: str


@dataclass
class VaultSettings:
    me: str | None
    recognised_as: str | None
    notes: list[str] | None
    home: str


def _folder(path: Path) -> Folder:
    return Folder(path.name or str(path), str(path), path.is_dir())


@call("app")
def app(session: Session) -> App:
    remembered, live = preferences.load(), session.live
    return App(
        live.id if live else None,
        _folder(live.vault.root) if live else None,
        [_folder(Path(path)) for path in remembered.recent],
        remembered.theme,
        remembered.zoom,
        session.shell is not None,
        str(documents_folder()),
    )


@call("app/look")
def set_look(_session: Session, theme: Theme, zoom: float) -> None:
    preferences.update(lambda remembered: vars(remembered).update(theme=theme, zoom=zoom))


@call("app/flushed")
def flushed(session: Session) -> None:
    session.flushed.set()


@call("app/choose-folder")
def choose_folder(session: Session) -> str | None:
    return session.shell.choose_folder() if session.shell else None


@call("app/open-link")
def open_link(_session: Session, url: str) -> None:
    programs.open_link(url)


@call("vault/open")
def open_folder(session: Session, path: str) -> App:
    session.open(open_vault(path))
    return app(session)


@call("vault/create")
def create(session: Session, parent: str, name: str) -> App:
    session.open(new_vault.create_vault(parent, name))
    return app(session)


@call("vault/sample")
def sample(session: Session) -> App:
    session.open(new_vault.sample_vault())
    return app(session)


@call("vault/forget")
def forget(session: Session, path: str) -> App:
    preferences.update(lambda remembered: remembered.forget(path))
    return app(session)


@call("settings")
def settings(live: LiveVault) -> VaultSettings:
    config = live.index.config
    return VaultSettings(config.me, Context(live.index).me, config.notes, live.vault.home)


@call("settings/me")
def set_me(live: LiveVault, me: str | None) -> Saved[None]:
    return save_config(live.index, {"me": me})


@call("settings/notes")
def set_notes(live: LiveVault, notes: list[str] | None) -> Saved[None]:
    return save_config(live.index, {"notes": notes})


@call("git/tracked")
def tracked(live: LiveVault) -> list[str]:
    return git.tracked_personal_files(live.vault)


@call("git/untrack")
def untrack(live: LiveVault) -> None:
    git.untrack_personal_files(live.vault)


@call("undo")
def undo(live: LiveVault, token: int) -> Saved[None]:
    return revert(live.index, live.recall(token))
