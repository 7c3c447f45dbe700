"""The conversation as it is stored: personal, in the vault's home, in dreamcontext's format."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from reverie.errors import FormatError, UnreadableFileError
from reverie.formats import json_text
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.vault.location import CHAT, Vault
from reverie.vault.writing import Files, reading, transact

Tier = Literal["normal", "intelligent"]
Stored = dict[str, Any]

MOST_MESSAGES = 60
# `--resume` also takes a title or a file, which a cloned vault must not be able to name.
_SESSION_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass
class Message:
    role: Literal["user", "assistant"]
    content: str
    ts: int
    thinking: str = ""
    tools: list[str] = field(default_factory=list)
    cost: float | None = None
    error: str | None = None


@dataclass
class History:
    session: str | None
    tier: Tier
    messages: list[Message]


def _stored(files: Files) -> Stored:
    path = files.vault.in_home(CHAT)
    with reading(path):
        text = files.read(path)
        data = {"sessionId": None, "tier": "normal"} if text is None else json_text.parse(text)
        if not isinstance(data, dict) or not isinstance(data.setdefault("messages", []), list):
            raise FormatError("it must be an object with a list of “messages”")
    return data


def _message(item: Stored) -> Message:
    def given(key: str, kind: Any, otherwise: Any) -> Any:
        return item[key] if isinstance(item.get(key), kind) else otherwise

    return Message(
        "user" if item.get("role") == "user" else "assistant",
        given("content", str, ""),
        given("ts", int, 0),
        given("thinking", str, ""),
        [str(it.get("name") if isinstance(it, dict) else it) for it in given("tools", list, [])],
        given("cost", float | int, None),
        given("error", str, None),
    )


def read_history(vault: Vault) -> History:
    data = _stored(Files(vault))
    session = str(data.get("sessionId"))
    return History(
        session if _SESSION_ID.fullmatch(session) else None,
        "intelligent" if data.get("tier") == "intelligent" else "normal",
        [_message(item) for item in data["messages"] if isinstance(item, dict)],
    )


def _edit(files: Files, change: Callable[[Stored], Stored]) -> None:
    path, data = files.vault.in_home(CHAT), _stored(files)
    files.write(path, json_text.rewrite(files.read(path), data | change(data)))


def add_message(vault: Vault, message: Message, session: str | None) -> None:
    kept = {key: value for key, value in asdict(message).items() if value or key == "content"}

    def change(data: Stored) -> Stored:
        return {"sessionId": session, "messages": [*data["messages"], kept][-MOST_MESSAGES:]}

    transact(vault, lambda files: _edit(files, change))


def set_tier(vault: Vault, tier: Tier) -> None:
    transact(vault, lambda files: _edit(files, lambda _: {"tier": tier}))


def clear_history(index: Index) -> Saved[None]:
    """A file that cannot be understood is moved to the trash, so that chat can go on."""

    def work(files: Files) -> None:
        try:
            _edit(files, lambda _: {"sessionId": None, "messages": []})
        except UnreadableFileError:
            path = files.vault.in_home(CHAT)
            files.keep_in_trash("chat", files.read(path) or "")
            files.write(path, None)

    return save(index, work)
