"""Choosing a vault."""

from reverie.api.calls.app import App, app
from reverie.api.rpc import call
from reverie.api.session import Session
from reverie.install import new_vault
from reverie.vault import preferences
from reverie.vault.location import open_vault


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
