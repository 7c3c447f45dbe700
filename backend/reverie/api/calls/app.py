"""The app itself, and how it looks."""

from dataclasses import dataclass
from pathlib import Path

from reverie.api.rpc import call
from reverie.api.session import Session
from reverie.vault import preferences, programs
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
