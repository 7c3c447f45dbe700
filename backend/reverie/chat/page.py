"""The conversation as the panel shows it."""

from dataclasses import dataclass

from reverie.chat.conversation import Exchange
from reverie.chat.history import Message, Tier, read_history
from reverie.index.index import Index
from reverie.notes.render import Renderer


@dataclass
class ChatMessage:
    message: Message
    html: str
    activity: str | None = None  # Only while it is being written.


@dataclass
class ChatPage:
    tier: Tier
    messages: list[ChatMessage]


def _shown(renderer: Renderer, message: Message) -> ChatMessage:
    return ChatMessage(message, "" if message.role == "user" else renderer.html(message.content))


def draft(index: Index, exchange: Exchange | None) -> ChatMessage | None:
    """The answer that is being written."""
    if not (exchange and exchange.is_running):
        return None
    shown = _shown(Renderer(index), exchange.message())
    shown.activity = exchange.activity
    return shown


def chat_page(index: Index, exchange: Exchange | None) -> ChatPage:
    # The draft is taken first: an answer that ends meanwhile is then in the history.
    last = draft(index, exchange)
    history, renderer = read_history(index.vault), Renderer(index)
    if exchange and exchange.failure:
        last = _shown(renderer, exchange.message(exchange.failure))
    messages = [_shown(renderer, message) for message in history.messages]
    if last and all(it.ts != last.message.ts for it in history.messages):
        messages.append(last)
    return ChatPage(history.tier, messages)
