"""Moving the program forward, or saying how to where it cannot."""

import os
import re
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from reverie.errors import ReverieError
from reverie.install.newer import Offer, git, neutral_folder
from reverie.install.origin import Origin, program_folder
from reverie.vault import programs, version_check

_DEB_FOLDER = Path("/opt/reverie")
_FETCH_SECONDS = 600


def by_hand(origin: Origin) -> str | None:
    """What to do with an install that cannot replace itself."""
    if origin.kind == "archive":
        command = _typed([sys.executable, "-m", "pip", "install"])
        return f"Get the newer wheel from where you got this one, then run: {command} FILE.whl"
    if origin.kind != "download":
        return None
    place = f"the releases of {origin.address}" if origin.address else "where you got this one"
    if sys.platform == "darwin":
        what, then = "zip", "quit Reverie and replace Reverie.app with the one in it."
    elif sys.platform == "win32":
        what, then = "zip", f"quit Reverie and replace {program_folder()} with the folder in it."
    elif program_folder() == _DEB_FOLDER:
        what, then = ".deb", "run: sudo apt install ./reverie_*.deb"
    else:
        what, then = "tarball", f"run: sh {_typed([str(program_folder() / 'install.sh')])} TARBALL"
    return f"Get the newer {what} from {place}, then {then}"


def _typed(command: list[str]) -> str:
    return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)


def _run(command: list[str]) -> None:
    if subprocess.call(command, cwd=neutral_folder(), env=programs.child_environment()):
        raise ReverieError(f"The upgrade failed. To try that step again, run: {_typed(command)}")


def _pip_install(*what: str) -> None:
    """`what` is a path or a URL. The name "reverie" on a package index is someone else's."""
    if not find_spec("pip"):
        command = _typed(["uv", "pip", "install", "--python", sys.executable, *what])
        if Path(sys.prefix, "pipx_metadata.json").is_file():
            command = _typed(["pipx", "install", "--force", *what])
        raise ReverieError(f"This Python has no pip. To finish, run: {command}")
    pip = [sys.executable, "-P", "-m", "pip", "install", "--quiet", "--upgrade", *what]
    if os.name == "nt":  # Windows cannot replace a program that is running.
        raise ReverieError(f"To finish, quit Reverie and run: {_typed(pip)}")
    _run(pip)


def _pip_url(offer: Offer) -> str:
    url = offer.address
    if os.path.isdir(url):
        url = Path(url).as_uri()
    elif "://" not in url:  # git's short form, user@host:path.
        url = re.sub(r"^(.*?):/?", r"ssh://\1/", url, count=1)
    return f"git+{url}@{offer.tag}"


def _advance_checkout(folder: str, offer: Offer) -> None:
    """Only a fast-forward, which git refuses if it would touch the user's own changes."""
    tag = f"refs/tags/{offer.tag}"
    for step in (["fetch", "--", offer.address, f"{tag}:{tag}"], ["merge", "--ff-only", tag]):
        result = git("-C", folder, *step, seconds=_FETCH_SECONDS)
        if result.returncode:
            raise ReverieError(
                f"git could not move {folder} to {offer.tag} ({result.stderr.strip()}) There, "
                f"commit or stash your changes, then run: git merge {offer.tag} && make install"
            )
    _pip_install("--editable", folder)


def upgrade(origin: Origin, offer: Offer) -> None:
    if advice := by_hand(origin):
        raise ReverieError(f"This install cannot replace itself. {advice}")
    if origin.kind == "tarball":
        _run(["sh", str(program_folder() / "install.sh"), "--no-update", origin.address])
    elif origin.kind == "checkout":
        _advance_checkout(origin.address, offer)
    else:
        _pip_install(_pip_url(offer))
    version_check.save_answer(None)
