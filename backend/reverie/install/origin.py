"""Where this copy of Reverie came from. It is on no package index, so only there can it look."""

import json
import sys
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit
from urllib.request import url2pathname

from reverie.install.bundled import REPOSITORY
from reverie.vault import programs


@dataclass(frozen=True)
class Origin:
    """`address` is what knows of newer versions: a folder, a tarball, a git URL, or nothing.

    A checkout runs in place. A repository was installed by pip, and a tarball by install.sh. A
    download is any other bundle, and an archive a wheel or the like.
    """

    kind: Literal["checkout", "repository", "tarball", "download", "archive"]
    address: str = ""
    commit: str = ""

    def __str__(self) -> str:
        if self.kind == "download":
            return f"a download{f' from {self.address}' if self.address else ''}"
        if self.kind == "archive":
            return "a package file"
        return f"the {self.kind} {self.address}"


def installed_version() -> str:
    return metadata.version("reverie")


def program_folder() -> Path:
    return Path(sys.executable).parent


def _path_if_local(url: str) -> str:
    parts = urlsplit(url)
    return url2pathname(parts.path) if parts.scheme == "file" else url


def find_origin() -> Origin:
    if programs.FROZEN:
        if (record := program_folder() / "installed-from").is_file():
            return Origin("tarball", record.read_text("utf-8").rstrip("\n"))
        return Origin("download", REPOSITORY.read_text("utf-8"))
    # What pip and its kin record of any install from a path or URL (PEP 610).
    source = json.loads(metadata.distribution("reverie").read_text("direct_url.json") or "{}")
    if source.get("dir_info", {}).get("editable"):
        return Origin("checkout", str(Path(__file__).parents[3]))
    if "dir_info" in source or "vcs_info" in source:
        commit = source.get("vcs_info", {}).get("commit_id", "")
        return Origin("repository", _path_if_local(source["url"]), commit)
    return Origin("archive")
