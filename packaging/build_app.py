"""`make app`: the bundle in `dist/`, and this system's downloads made from it."""

import os
import platform
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import build_web
import linux_packages
from project import BUILD, BUNDLE, DIST, ROOT, VERSION, megabytes


def _repository() -> str:
    """Where the app looks for newer versions. Never a local path, nor an address with a secret."""
    address = os.environ.get("REVERIE_REPOSITORY")
    if address is None and shutil.which("git"):
        ask = ["git", "config", "--get", "remote.origin.url"]
        address = subprocess.run(ask, cwd=ROOT, capture_output=True, text=True).stdout.strip()
    public = re.sub(r"^https://[^/]*@", "https://", address or "")
    return public if re.match(r"https://|ssh://git@|git@", public) else ""


def _freeze() -> None:
    BUILD.mkdir(exist_ok=True)
    (BUILD / "repository.txt").write_text(_repository(), "utf-8")
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={BUILD}"]
    spec = ROOT / "packaging/reverie.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, spec], check=True)
    shutil.copy(BUILD / "THIRD-PARTY-NOTICES.txt", BUNDLE)
    (BUNDLE / "VERSION").write_text(f"{VERSION}\n")


def _downloads() -> list[Path]:
    machine = platform.machine().lower()
    if sys.platform == "win32":
        name = str(DIST / f"reverie-windows-{machine}")
        return [Path(shutil.make_archive(name, "zip", DIST, BUNDLE.name))]
    if sys.platform == "darwin":
        archive = DIST / f"reverie-macos-{machine}.zip"
        # Unlike zipfile, ditto keeps the links and signatures within an app.
        subprocess.run(["ditto", "-ck", "--keepParent", DIST / "Reverie.app", archive], check=True)
        return [archive]
    shutil.copy(ROOT / "packaging/install.sh", BUNDLE)
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(linux_packages.tarball, DIST / f"reverie-linux-{machine}.tar.gz")]
        if shutil.which("dpkg-deb"):
            jobs.append(pool.submit(linux_packages.deb))
    return [job.result() for job in jobs]


if __name__ == "__main__":
    build_web.build()
    _freeze()
    for product in (BUNDLE, *_downloads()):
        print(f"{megabytes(product):5} MB  {product.relative_to(ROOT)}")
