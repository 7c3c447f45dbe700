"""The chat panel. An answer streams as news under `chat`, which ends with null."""

from reverie.agent.throttle import Throttle
from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.chat.conversation import Conversation
from reverie.chat.history import Tier, clear_history, set_tier
from reverie.chat.page import ChatPage, chat_page, draft
from reverie.index.saving import Saved

_NEWS_SECONDS = 0.05


class _Chat(Conversation):
    def __init__(self, live: LiveVault) -> None:
        def tell() -> None:
            if live.stays_open(0):
                live.publish("chat", draft(live.index, self.latest))

        super().__init__(live.index, Throttle(tell, _NEWS_SECONDS))

    def close(self) -> None:
        self.stop()


@call("chat")
def chat(live: LiveVault) -> ChatPage:
    return chat_page(live.index, live.service(_Chat).latest)


@call("chat/ask")
def ask(live: LiveVault, question: str) -> None:
    live.service(_Chat).ask(question)


@call("chat/stop")
def stop(live: LiveVault) -> None:
    live.service(_Chat).stop()


@call("chat/tier")
def choose_tier(live: LiveVault, tier: Tier) -> None:
    set_tier(live.vault, tier)


@call("chat/clear")
def clear(live: LiveVault) -> Saved[None]:
    conversation = live.service(_Chat)
    conversation.refuse_if_busy()
    conversation.latest = None
    return clear_history(live.index)
