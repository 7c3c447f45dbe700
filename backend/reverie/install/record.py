"""What setup put into a project, as it was shipped. Shared, so that any teammate can update it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from reverie.errors import FormatError
from reverie.formats import json_text
from reverie.formats.settings_reader import adapter
from reverie.vault.writing import Files, reading

RECORD = "overrides/installed.json"


@dataclass
class Record:
    sets: dict[str, dict[str, str]] = field(default_factory=dict)  # Each file's text, by path.
    entries: dict[str, Any] = field(default_factory=dict)  # Ours in the user's files, by name.


def read_record(files: Files) -> Record:
    from pydantic import ValidationError

    path = files.vault.in_home(RECORD)
    with reading(path):
        try:
            record: Record = adapter(Record).validate_python(
                json_text.parse(files.read(path) or "{}")
            )
        except ValidationError as error:
            raise FormatError("it is not a record of Reverie's files; delete it") from error
    return record


def write_record(files: Files, record: Record) -> None:
    path = files.vault.in_home(RECORD)
    is_empty = record == Record()
    files.write(path, None if is_empty else json_text.rewrite(files.read(path), asdict(record)))
