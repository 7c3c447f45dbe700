"""What the config and the list of people say. Reading them is `settings_reader`'s job."""

from typing import NamedTuple


class Config(NamedTuple):
    """`config.json` or `config.local.json`. None means that the file does not say."""

    notes: list[str] | None = None
    me: str | None = None
    context_budget: int | None = None
    context_cap: int | None = None
    context_view: str | None = None
    status_commands: dict[str, list[str]] | None = None
    sleep_rhythm: int | None = None
    core_ceiling: int | None = None
    dream_scheduled: bool | None = None
    dream_minutes: float | None = None
    dream_seconds: float | None = None
    dream_rules: dict[str, dict[str, object]] | None = None


class Person(NamedTuple):
    name: str = ""
    emails: tuple[str, ...] = ()
