"""Changing the vault's config."""

from collections.abc import Mapping

from reverie.formats import json_text, settings_reader
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.vault import location
from reverie.vault.writing import Files, reading

_PERSONAL_KEYS = ("me", "dream_scheduled")


def save_config(index: Index, changes: Mapping[str, object]) -> Saved[None]:
    """Set each key where it now takes effect, or remove it if its value is None."""

    def work(files: Files) -> None:
        for key, value in changes.items():
            is_mine = getattr(index.setting(location.PERSONAL_CONFIG), key, None) is not None
            name = (
                location.PERSONAL_CONFIG
                if is_mine or key in _PERSONAL_KEYS
                else location.SHARED_CONFIG
            )
            path = index.vault.in_home(name)
            text = files.read(path)
            with reading(path):
                if text is not None and (faults := settings_reader.config(text)[1]):
                    raise faults[0]
                data = {} if text is None else json_text.parse(text)
            if data.get(key) != value:
                data = {k: v for k, v in (data | {key: value}).items() if k != key or v is not None}
                files.write(path, json_text.rewrite(text, data))

    return save(index, work)
