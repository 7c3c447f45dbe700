"""Build the web UI and copy `assets/` into the package, unless both are already current."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WEBUI = ROOT / "webui"
BUNDLED = ROOT / "backend/reverie/bundled"
_OLDEST_NODE = (20, 19)


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "node_modules"]
        yield from (Path(parent, name) for name in names if name != "types.ts")


def _digest(files: Iterable[Path]) -> str:
    """By content, because a checkout can bring back an older file or delete one."""
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.relative_to(ROOT).as_posix().encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()


def _is_current(stamp: Path, digest: str) -> bool:
    return stamp.is_file() and stamp.read_text() == digest


def _npm(*arguments: str) -> None:
    npm, node = shutil.which("npm"), shutil.which("node")
    version = subprocess.check_output([node, "--version"], text=True) if node else "v0.0"
    if not npm or tuple(map(int, version[1:].split(".")[:2])) < _OLDEST_NODE:
        sys.exit("Building Reverie from source needs Node.js 20.19 or newer, with npm.")
    if subprocess.run([npm, *arguments], cwd=WEBUI, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"npm {arguments[0]} failed, so the web UI was not built.")


def install_node_packages() -> None:
    stamp, digest = WEBUI / "node_modules/.installed", _digest([WEBUI / "package-lock.json"])
    if not _is_current(stamp, digest):
        _npm("ci", "--include=dev", "--no-audit", "--no-fund")
        stamp.write_text(digest)


def build() -> None:
    stamp, digest = BUNDLED / "sources.sha256", _digest([*_files(WEBUI), *_files(ROOT / "assets")])
    if _is_current(stamp, digest):
        return
    install_node_packages()
    shutil.rmtree(BUNDLED, ignore_errors=True)
    _npm("run", "--silent", "build")
    shutil.copytree(ROOT / "assets", BUNDLED / "assets")
    stamp.write_text(digest)


if __name__ == "__main__":
    build()
