"""The program: whole, on PATH, current, and able to write its own folders."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import reverie
from reverie.install.bundled import WEB_UI
from reverie.install.doctor import Finding
from reverie.install.origin import find_origin, installed_version
from reverie.install.upgrade import by_hand
from reverie.vault import programs, user_folders, version_check
from reverie.vault.location import Vault


def _missing_parts() -> Iterator[str]:
    if not (WEB_UI / "index.html").is_file():
        yield "the web UI is missing"
    for module in walk_packages(reverie.__path__, "reverie."):
        try:
            import_module(module.name)
        except (ImportError, OSError) as error:
            yield str(error)


def _program() -> Iterator[Finding]:
    origin = find_origin()
    if missing := sorted(set(_missing_parts())):
        fix = f"Install it again from {origin}."
        if origin.kind == "checkout":
            fix = f"In {origin.address}, delete .venv and run: make install"
        yield Finding("problem", "program", f"It is incomplete: {'; '.join(missing)}.", fix)
    else:
        yield Finding("ok", "program", f"Reverie {installed_version()}, from {origin}")
    if newer := version_check.newer_version():
        fix = by_hand(origin) or "Run: reverie upgrade"
        yield Finding("warning", "version", f"Reverie {newer} is out.", fix)


def _command() -> Finding:
    own, found = programs.own_command()[0], shutil.which("reverie")
    if found and os.path.samefile(found, own):
        return Finding("ok", "command", found)
    text = f"The reverie on PATH is another install, {found}." if found else "It is not on PATH."
    link = Path.home() / ".local/bin/reverie"
    folder = link.parent if link.exists() and link.samefile(own) else Path(own).parent
    return Finding("warning", "command", text, f"Put {folder} at the start of PATH.")


def _folders() -> Iterator[Finding]:
    for folder, loss in (
        (user_folders.config_folder(), "preferences are forgotten"),
        (user_folders.cache_folder(), "each command reads the whole vault again"),
        (user_folders.log_folder(), "failures are not logged"),
    ):
        nearest = next(filter(os.path.exists, (folder, *folder.parents)))
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            text = f"{folder} cannot be written, so {loss}."
            yield Finding("problem", "folders", text, f"Make {nearest} a folder that you own.")


def _search() -> Iterator[Finding]:
    with closing(sqlite3.connect(":memory:")) as database:
        if ("ENABLE_FTS5",) not in database.execute("PRAGMA compile_options"):
            text = "This Python's SQLite has no full-text search (FTS5)."
            yield Finding("problem", "search", text, "Use the bundle, or another Python.")


def check(_vault: Vault) -> Iterator[Finding]:
    yield from _program()
    yield _command()
    yield from _folders()
    yield from _search()
