"""Asking the origin whether it has a newer version. A release is a git tag such as v1.2.0."""

import os
import re
import subprocess
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from reverie.errors import ReverieError
from reverie.install.origin import Origin, installed_version
from reverie.vault import programs, version_check

_SECONDS = 30
_RELEASE = r"\d{1,9}\.\d{1,9}\.\d{1,9}"
_NO_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
}


@dataclass(frozen=True)
class Offer:
    version: str
    address: str
    tag: str = ""
    commit: str = ""


def neutral_folder() -> Path:
    """Where to run git and pip. In a stranger's clone, its config could redirect them."""
    return Path(Path.home().anchor)


def _order(version: str) -> tuple[int, ...]:
    """A pre-release, such as 1.2.0rc1, comes before its release."""
    numbers = re.findall(r"\d+", version)[:3]
    return *map(int, numbers), bool(re.fullmatch(_RELEASE, version))


def git(*arguments: str, seconds: int = _SECONDS) -> subprocess.CompletedProcess[str]:
    try:
        return programs.run(["git", *arguments], neutral_folder(), seconds, _NO_PROMPTS)
    except FileNotFoundError as error:
        raise ReverieError("Asking for a newer version needs git. Install it.") from error
    except subprocess.TimeoutExpired as error:
        raise ReverieError(f"The origin did not answer in {seconds} seconds.") from error


def _tags(address: str) -> Iterator[Offer]:
    listing = git("ls-remote", "--tags", "--", address)
    if listing.returncode:
        cause = listing.stderr.strip().partition("\n")[0]
        raise ReverieError(f"Could not ask {address} for its versions ({cause}).")
    # An annotated tag is listed twice: the second line has its commit.
    pattern = rf"(?m)^(\w+)\trefs/tags/(v?{_RELEASE})(?:\^{{}})?$"
    commits = {tag: commit for commit, tag in re.findall(pattern, listing.stdout)}
    return (Offer(tag.lstrip("v"), address, tag, commit) for tag, commit in commits.items())


def _repositories(address: str) -> list[str]:
    """A local clone learns of releases from its own remote, so that is asked too."""
    if not os.path.isdir(address):
        return [address]
    remote = git("-C", address, "remote", "get-url", "origin").stdout.strip()
    if remote and os.path.isdir(folder := os.path.join(address, remote)):
        remote = os.path.normpath(folder)
    return [address, remote] if remote else [address]


def _tarball_version(address: str) -> str:
    """From its first member, so the rest is not downloaded."""
    curl = ["curl", "-fsSL", "--proto-redir", "=https", "--max-time", str(_SECONDS), address]
    pipe, environment = subprocess.PIPE, programs.child_environment()
    try:
        if "://" not in address:
            with tarfile.open(address, "r|*") as archive:
                return _first_version(archive)
        curl = programs.located(curl)
        with subprocess.Popen(curl, stdout=pipe, stderr=pipe, env=environment) as download:
            try:
                with tarfile.open(fileobj=download.stdout, mode="r|*") as archive:
                    return _first_version(archive)
            except tarfile.TarError as error:
                download.kill()
                raise OSError(download.communicate()[1].decode().strip() or error) from error
    except (OSError, tarfile.TarError) as error:
        raise ReverieError(
            f"Could not read {address} ({error}). Get a newer tarball, and give it to "
            "install.sh, which is inside it."
        ) from error


def _first_version(archive: tarfile.TarFile) -> str:
    member = archive.next()
    stream = archive.extractfile(member) if member and member.isfile() else None
    version = stream.read(100).decode("ascii", "replace").strip() if stream else ""
    if not re.fullmatch(rf"{_RELEASE}[\w.]*", version):
        raise tarfile.ReadError("it does not start with Reverie's VERSION file")
    return version


def _is_installed(offer: Offer, origin: Origin) -> bool:
    if origin.kind == "checkout":
        is_merged = git("-C", origin.address, "merge-base", "--is-ancestor", offer.commit, "HEAD")
        return is_merged.returncode == 0
    return bool(origin.commit) and offer.commit == origin.commit


def find_newer(origin: Origin) -> Offer | None:
    """Ask now, and cache the answer for the app and the snapshot."""
    if origin.kind == "tarball":
        offers = [Offer(_tarball_version(origin.address), origin.address)]
    else:
        offers = [offer for it in _repositories(origin.address) for offer in _tags(it)]
    newest = max(offers, key=lambda offer: _order(offer.version), default=None)
    is_newer = newest and _order(newest.version) > _order(installed_version())
    newer = newest if newest and is_newer and not _is_installed(newest, origin) else None
    version_check.save_answer(newer.version if newer else None)
    return newer
