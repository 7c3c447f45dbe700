"""The tarball and the Debian package, both made from the bundle."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import icons
from project import BUILD, BUNDLE, DESCRIPTION, DIST, ROOT, VERSION, megabytes

_CONTROL = """\
Package: reverie
Version: {version}
Architecture: {architecture}
Maintainer: The Reverie project
Installed-Size: {kilobytes}
Depends: {libraries}, xdg-utils
Recommends: git, fonts-noto-color-emoji
Section: devel
Priority: optional
Description: {description}
 Reverie shows the tasks in a folder of Markdown as a board with saved views,
 reads its notes, and gives a coding agent the same facts.
"""


def tarball(file: Path) -> Path:
    # VERSION comes first, so that a version check need not download the rest.
    names = sorted(os.listdir(BUNDLE), key=lambda name: (name != "VERSION", name))
    anonymous = ["--owner=0", "--group=0", "--numeric-owner", "--mode=u+w,go-w,a+rX"]
    members = [f"{BUNDLE.name}/{name}" for name in names]
    subprocess.run(["tar", "-czf", file, *anonymous, "-C", DIST, *members], check=True)
    return file


def _is_elf(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as stream:
        return stream.read(4) == b"\x7fELF"


def _libraries(work: Path, program: Path) -> str:
    """The packages that hold what the bundle links to. Fails if the bundle lacks a library."""
    (work / "debian/control").write_text("Source: reverie\n\nPackage: reverie\nArchitecture: any\n")
    binaries = list(filter(_is_elf, program.rglob("*")))
    own = sorted({f"-l{file.parent}" for file in binaries if file.name.startswith("lib")})
    ask = ["dpkg-shlibdeps", "-O", "--warnings=0", "--ignore-missing-info", *own]
    found = subprocess.run([*ask, *map(str, binaries)], cwd=work, capture_output=True, text=True)
    if found.returncode:
        raise SystemExit(found.stderr)
    return found.stdout.strip().removeprefix("shlibs:Depends=")


def _put(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


def _lay_out(tree: Path) -> Path:
    program, share = tree / "opt/reverie", tree / "usr/share"
    shutil.copytree(BUNDLE, program, symlinks=True, ignore=shutil.ignore_patterns("install.sh"))
    # Run as root, Chromium would create it, and removing the package would leave it behind.
    (program / "_internal/PySide6/Qt/resources/locales").mkdir(exist_ok=True)
    (tree / "usr/bin").mkdir(parents=True)
    for name in ("reverie", "reverie-app"):
        (tree / "usr/bin" / name).symlink_to(f"/opt/reverie/{name}")
    entry = (ROOT / "assets/reverie.desktop").read_bytes()
    _put(share / "applications/reverie.desktop", entry.replace(b"Exec=", b"Exec=/opt/reverie/"))
    _put(share / "icons/hicolor/scalable/apps/reverie.svg", icons.SVG.read_bytes())
    for size in icons.SIZES:
        _put(share / f"icons/hicolor/{size}x{size}/apps/reverie.png", icons.png(size))
    _put(share / "doc/reverie/copyright", (BUNDLE / "THIRD-PARTY-NOTICES.txt").read_bytes())
    return program


def deb() -> Path:
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    file = DIST / f"reverie_{VERSION}_{architecture}.deb"
    with tempfile.TemporaryDirectory(dir=BUILD) as work:
        tree = Path(work, "debian/reverie")
        (tree / "DEBIAN").mkdir(parents=True)
        program = _lay_out(tree)
        control = _CONTROL.format(
            version=VERSION,
            architecture=architecture,
            kilobytes=megabytes(tree) * 1_000_000 // 1024,
            libraries=_libraries(Path(work), program),
            description=DESCRIPTION,
        )
        (tree / "DEBIAN/control").write_text(control, "utf-8")
        subprocess.run(["chmod", "-R", "u+w,go-w,a+rX", tree], check=True)
        build = ["dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build"]
        subprocess.run([*build, tree, file], check=True, stdout=subprocess.DEVNULL)
    return file
