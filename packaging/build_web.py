"""Build the web UI and copy `assets/` into the package, unless both are already current."""

import hashlib
import json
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
_LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE")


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


def _licences() -> str:
    """Of every package that the web UI may contain."""
    packages = json.loads((WEBUI / "package-lock.json").read_bytes())["packages"]
    sections = []
    for path, facts in packages.items():
        if path and not facts.get("dev") and (WEBUI / path).is_dir():
            files = sorted(
                it for it in (WEBUI / path).iterdir() if it.name.upper().startswith(_LICENCE_NAMES)
            )
            texts = [it.read_text("utf-8", "replace") for it in files if it.is_file()]
            title = f"{path.rpartition('node_modules/')[2]} {facts['version']}"
            sections.append("\n\n".join([f"==== {title} ====", facts.get("license", ""), *texts]))
    return "\n\n".join(sections)


def build() -> None:
    stamp, digest = BUNDLED / "sources.sha256", _digest([*_files(WEBUI), *_files(ROOT / "assets")])
    if _is_current(stamp, digest):
        return
    install_node_packages()
    shutil.rmtree(BUNDLED, ignore_errors=True)
    _npm("run", "--silent", "build")
    shutil.copytree(ROOT / "assets", BUNDLED / "assets")
    (BUNDLED / "web-licences.txt").write_text(_licences(), "utf-8")
    stamp.write_text(digest)


if __name__ == "__main__":
    build()
