"""Many files' texts kept as one personal record: packed, and cut into parts that can be saved."""

import base64
import json
import zlib
from itertools import count, takewhile
from typing import Any

from reverie.errors import ReverieError
from reverie.vault import location
from reverie.vault.files import MAX_FILE_BYTES
from reverie.vault.writing import Files

FOLDER = f"{location.LOCAL}/sleep"


def _path(files: Files, name: str, number: int) -> str:
    return files.vault.in_home(f"{FOLDER}/{name}.{number}.packed")


def _parts(files: Files, name: str) -> list[str]:
    return list(takewhile(bool, (files.read(_path(files, name, n)) or "" for n in count())))


def load(files: Files, name: str) -> Any:
    """None if there is no such record."""
    if not (packed := "".join(_parts(files, name))):
        return None
    try:
        return json.loads(zlib.decompress(base64.b64decode(packed)))
    except (ValueError, zlib.error) as error:
        raise ReverieError(f"{_path(files, name, 0)} is damaged. Delete it.") from error


def pack(data: object) -> str:
    return base64.b64encode(zlib.compress(json.dumps(data).encode(), 1)).decode()


def store(files: Files, name: str, packed: str) -> None:
    """Storing nothing removes the record."""
    for number in range(len(_parts(files, name))):
        files.write(_path(files, name, number), None)
    for number, start in enumerate(range(0, len(packed), MAX_FILE_BYTES)):
        files.write(_path(files, name, number), packed[start : start + MAX_FILE_BYTES])
