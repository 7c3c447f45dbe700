"""The Council page. News under `council` says that a running debate has moved on."""

from reverie.agent.throttle import Throttle
from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.council import editing
from reverie.council.chamber import Chamber
from reverie.council.debate import Persona
from reverie.council.page import DebatePage, debate_page
from reverie.council.reading import list_debates
from reverie.council.sitting import Sitting
from reverie.council.summary import DebateSummary, summary
from reverie.index.saving import Saved

_NEWS_SECONDS = 0.3


def _chamber(live: LiveVault) -> Chamber:
    return Chamber(live.index, Throttle(lambda: live.publish("council", None), _NEWS_SECONDS))


@call("council")
def debates(live: LiveVault) -> list[DebateSummary]:
    chamber = live.service(_chamber)
    return [summary(it, is_running=chamber.is_running(it.id)) for it in list_debates(live.vault)]


@call("council/debate")
def show(live: LiveVault, debate: str) -> DebatePage:
    return debate_page(live.index, live.service(_chamber), debate)


@call("council/create")
def create(live: LiveVault, question: str, facts: str = "") -> Saved[str]:
    return editing.create_debate(live.index, question, facts)


@call("council/seat")
def seat(
    live: LiveVault, debate: str, personas: list[Persona], options: list[str], rounds: int
) -> Saved[None]:
    return editing.set_council(live.index, debate, personas, options, rounds)


@call("council/cast")
def cast(live: LiveVault, debate: str) -> None:
    live.service(_chamber).start(debate, Sitting.cast)


@call("council/run")
def run(live: LiveVault, debate: str) -> None:
    live.service(_chamber).start(debate, Sitting.run)


@call("council/stop")
def stop(live: LiveVault, debate: str) -> None:
    live.service(_chamber).stop(debate)


@call("council/promote")
def promote(live: LiveVault, debate: str) -> Saved[str]:
    return editing.promote(live.index, debate)


@call("council/delete")
def delete(live: LiveVault, debate: str) -> Saved[None]:
    return editing.delete_debate(live.index, debate)
