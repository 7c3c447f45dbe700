"""Making a vault: an empty one, a home in an existing folder, or the sample project."""

import re
import shutil
import tempfile
from datetime import date
from pathlib import Path

from reverie.errors import ReverieError
from reverie.formats.dates import add_days
from reverie.install.bundled import ASSETS
from reverie.memory.core import numbered_files
from reverie.memory.templates import add_core_files
from reverie.vault import location
from reverie.vault.home import create_home, with_ignore_rules
from reverie.vault.location import Vault, open_vault
from reverie.vault.user_folders import data_folder
from reverie.vault.writing import SaveError, transact

_SAMPLE_TODAY = date(2030, 3, 13)  # The day that the sample's dates are written around.
_SAMPLE_USER = '{\n  "me": "noor-vale"\n}\n'


def init_vault(vault: Vault, *, whole_vault: bool = False) -> bool:
    """False if the vault already had a home."""
    try:
        is_new = create_home(vault, whole_vault=whole_vault)
    except OSError as error:
        raise SaveError(f"in {vault.root}", error) from error
    if is_new:
        add_first_core_files(vault)
    return is_new


def add_first_core_files(vault: Vault) -> list[str]:
    """Only in our own home, and if it has none, so that a file deleted on purpose stays away."""
    if vault.home != location.OWN_HOME or numbered_files(vault):
        return []
    return transact(vault, add_core_files)[0]


def create_vault(parent: str, name: str) -> Vault:
    name = name.strip()
    if not name or name[0] == "." or name[-1] == "." or re.search(r'[\\/:*?"<>|\0-\x1f]', name):
        raise ReverieError(
            'A vault needs a name without \\ / : * ? " < > | or a dot at either end.'
        )
    root = open_vault(parent).root / name
    try:
        if root.is_file() or (root.is_dir() and any(root.iterdir())):
            raise ReverieError(f"{root} already exists. Open it, or choose another name.")
        root.mkdir(exist_ok=True)
    except OSError as error:
        raise SaveError(str(root), error) from error
    vault = open_vault(root)
    init_vault(vault, whole_vault=True)
    return vault


def sample_vault() -> Vault:
    """The user's own copy of the sample, made on first use with its dates moved to today."""
    root = data_folder() / "Lanternfish (sample)"
    if not root.is_dir():
        try:
            root.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
                _copy_sample(Path(scratch) / "sample")
                shutil.move(Path(scratch) / "sample", root)
        except OSError as error:
            raise SaveError("the sample project", error) from error
    return open_vault(root)


def _copy_sample(root: Path) -> None:
    shift = (date.today() - _SAMPLE_TODAY).days
    source, home = ASSETS / "sample", location.OWN_HOME
    texts = {
        f"{home}/.gitignore": with_ignore_rules(None),
        f"{home}/{location.PERSONAL_CONFIG}": _SAMPLE_USER,
    }
    for file in filter(Path.is_file, source.rglob("*")):
        texts[file.relative_to(source).as_posix()] = re.sub(
            r"\d{4}-\d\d-\d\d", lambda day: add_days(day[0], shift), file.read_text("utf-8")
        )
    for path, text in texts.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(text.encode())
