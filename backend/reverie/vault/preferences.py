"""What the app remembers between launches. Several launches may write it at once."""

import json
import logging
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from reverie.errors import FormatError
from reverie.vault.files import read_text, replace_file
from reverie.vault.user_folders import config_folder
from reverie.vault.writing import locked

log = logging.getLogger(__name__)

Theme = Literal["system", "light", "dark"]
_RECENT_KEPT = 12


@dataclass
class Preferences:
    theme: Theme = "system"
    zoom: float = 1.0
    width: int = 1360
    height: int = 860
    recent: list[str] = field(default_factory=list)
    active_views: dict[str, str] = field(default_factory=dict)

    def opened(self, root: Path) -> None:
        self.recent = list(dict.fromkeys([str(root), *self.recent]))[:_RECENT_KEPT]

    def forget(self, root: str) -> None:
        self.recent = [path for path in self.recent if path != root]


def _file() -> Path:
    return config_folder() / "preferences.json"


def _stored() -> dict[str, Any] | None:
    """None if the file is damaged."""
    try:
        stored = json.loads((read_text(_file()) or "{}").lstrip("\ufeff"))
    except (FormatError, ValueError) as error:
        log.warning("Ignoring %s: %s", _file(), error)
        return None
    return stored if isinstance(stored, dict) else None


def load() -> Preferences:
    # Checked by hand: the window needs its size before there is time to import pydantic.
    defaults = asdict(Preferences())
    stored = (_stored() or {}).items()
    return Preferences(
        **{k: v for k, v in stored if k in defaults and type(v) is type(defaults[k])}
    )


def update(change: Callable[[Preferences], object]) -> None:
    """Failing to remember a preference is logged; it never stops the work at hand."""
    try:
        with locked(_file().with_suffix(".lock")):
            stored = _stored()
            if stored is None:
                _file().replace(_file().with_suffix(".damaged.json"))
            preferences = load()
            change(preferences)
            replace_file(_file(), json.dumps({**(stored or {}), **asdict(preferences)}, indent=2))
    except OSError as error:
        log.warning("Could not save %s: %s", _file(), error)
