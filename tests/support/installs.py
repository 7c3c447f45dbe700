"""The built bundle, git origins, and the installer."""

import functools
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from tests.support.processes import git

ROOT = Path(__file__).parents[2]
DIST = ROOT / "dist"
INSTALLER = ROOT / "packaging/install.sh"
# As it was before any test became a new user: pip and npm need their settings and caches.
_DEVELOPER = dict(os.environ)


def _sources():
    listing = subprocess.check_output(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"],
        cwd=ROOT,
        env=_DEVELOPER,
        text=True,
    )
    return [path for path in listing.split("\0") if (ROOT / path).is_file()]


def make(target):
    subprocess.run(["make", "--silent", target], cwd=ROOT, env=_DEVELOPER, check=True)


@functools.cache
def built_tarball():
    """Runs `make app`, unless what it built last is newer than every source."""
    sources = (path for path in _sources() if not path.startswith(("tests/", "docs/")))
    changed = max((ROOT / path).stat().st_mtime for path in sources)
    if not any(it.stat().st_mtime > changed for it in DIST.glob("reverie_*.deb")):
        make("app")
    return next(DIST.glob("reverie-linux-*.tar.gz"))


def download_settings():
    home = Path(_DEVELOPER["HOME"])
    return {
        "PIP_CONFIG_FILE": _DEVELOPER.get("PIP_CONFIG_FILE", str(home / ".config/pip/pip.conf")),
        "PIP_CACHE_DIR": str(home / ".cache/pip"),
        "npm_config_userconfig": str(home / ".npmrc"),
        "npm_config_cache": str(home / ".npm"),
    }


def release(origin, version):
    """Commit and tag a version in a repository, which is created if need be."""
    origin.mkdir(parents=True, exist_ok=True)
    project = origin / "pyproject.toml"
    text = project.read_text() if project.exists() else 'version = ""\n'
    project.write_text(re.sub('(?m)^version = ".*"', f'version = "{version}"', text))
    git(origin, "init")
    git(origin, "add", "--all")
    git(origin, "commit", "--allow-empty", "--message", f"Release {version}")
    git(origin, "tag", "--annotate", "--message", version, f"v{version}")
    return origin


def copy_of_the_checkout(folder):
    for path in _sources():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, folder / path)
    return folder


def run(*command, fails=False, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert bool(result.returncode) == fails, result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    return result


def menu_command(entry, folder=None):
    """A desktop entry's command, unquoted as the specification says."""
    line = re.search("(?m)^Exec=(.*)", entry.read_text())[1].replace("\\\\", "\\")
    words = [re.sub(r"\\([$`])", r"\1", word) for word in shlex.split(line)]
    assert words.pop() == "%f"
    return [word.replace("%%", "%") for word in words] + ([str(folder)] if folder else [])
