"""`reverie council`: debates among personas."""

import signal
import threading
from dataclasses import asdict
from functools import partial

import click

from reverie.agent.finding import find_claude
from reverie.cli.shared import chosen_index, chosen_vault, json_option, print_json, print_table, say
from reverie.council import editing
from reverie.council.debate import Debate, Persona, check_model
from reverie.council.desk import Desk
from reverie.council.reading import find_debate, list_debates, read_debate
from reverie.council.sitting import Sitting
from reverie.council.summary import DebateSummary, summary
from reverie.errors import ReverieError
from reverie.index.index import Index
from reverie.vault.location import Vault
from reverie.vault.writing import Files

_progress = partial(say, err=True)


def _summary(vault: Vault, debate: Debate) -> DebateSummary:
    return summary(debate, is_running=Desk(vault, debate.id).is_taken)


def _persona(given: str, model: str | None) -> Persona:
    name, sign, brief = given.partition("=")
    if not sign:
        raise click.UsageError(f"Expected --persona NAME=BRIEF, but got “{given}”.")
    return Persona(name.strip(), brief.strip(), model)


def _sit(index: Index, debate_id: str, model: str | None = None, *, draft: bool = False) -> None:
    sitting = Sitting(index, debate_id, on_step=_progress)
    for name in {"SIGINT", "SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        # From a thread, because the interrupted one may hold the runner's lock.
        signal.signal(
            signal.Signals[name], lambda *_: threading.Thread(target=sitting.stop).start()
        )
    try:
        debate = read_debate(Files(index.vault), debate_id)
        if not debate.personas and debate.report is None:
            sitting.cast(model)
        if not draft:
            sitting.run()
    except ReverieError as error:
        raise ReverieError(f"{error} To go on: reverie council resume {debate_id}") from error
    finally:
        _progress(f"This run cost ${sum(sitting.costs):.4f}.")
    debate = read_debate(Files(index.vault), debate_id)
    say(debate.report or f"Edit {debate.folder}/, then run: reverie council resume {debate_id}")


@click.group("council")
def command() -> None:
    """Have personas debate a hard decision. Runs your Claude Code."""


@command.command()
@click.argument("question")
@click.option(
    "--persona",
    "personas",
    multiple=True,
    metavar="NAME=BRIEF",
    help="A debater; repeat for each. Without any, they are suggested.",
)
@click.option("--option", "options", multiple=True, help="A choice on the table.")
@click.option("--fact", "facts", multiple=True, help="A constraint or known fact.")
@click.option("--rounds", metavar="N", help="From 1 to 5.", default=2, show_default=True)
@click.option("--model", help="Such as sonnet or opus. Else your usual one.")
@click.option("--draft", is_flag=True, help="Stop before round 1, so you can edit the personas.")
def run(
    question: str,
    personas: tuple[str, ...],
    options: tuple[str, ...],
    facts: tuple[str, ...],
    rounds: int,
    model: str | None,
    draft: bool,
) -> None:
    """Debate QUESTION, and print the final report."""
    if len(personas) == 1:
        raise click.UsageError("Give at least two personas, or none to have them suggested.")
    seated = [_persona(given, model) for given in personas]
    check_model(model)
    find_claude()  # Without it, no debate is left behind.
    index, known = chosen_index(), "\n".join(f"- {fact}" for fact in facts)
    debate_id = editing.create_debate(index, question, known, rounds, seated, options).result
    _progress(f"Debate {debate_id}")
    _sit(index, debate_id, model, draft=draft)


@command.command()
@click.argument("debate")
def resume(debate: str) -> None:
    """Go on with DEBATE. Finished turns are not paid for again."""
    index = chosen_index()
    _sit(index, find_debate(index.vault, debate))


@command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the debates, newest first."""
    vault = chosen_vault()
    debates = [_summary(vault, debate) for debate in list_debates(vault)]
    if as_json:
        print_json([asdict(it) for it in debates])
    elif debates:
        print_table([[it.id, it.created_at, it.stage, it.topic] for it in debates])
    else:
        say("No debates yet. Start one: reverie council run QUESTION")


@command.command()
@click.argument("name", metavar="DEBATE")
@click.option("--turns", is_flag=True, help="Print each turn in full.")
@json_option
def show(name: str, turns: bool, as_json: bool) -> None:
    """Print DEBATE: its positions and its final report."""
    vault = chosen_vault()
    debate = read_debate(Files(vault), find_debate(vault, name))
    for problem in debate.problems:
        say(f"warning: {problem}", err=True)
    if as_json:
        print_json(asdict(debate))
        return
    cost = f", ${debate.cost:.4f}" if debate.cost else ""
    say(f"# {debate.topic}\n\n{debate.folder} ({_summary(vault, debate).stage}{cost})")
    for number, spoken in sorted(debate.turns.items()):
        say(f"\n## Round {number}\n")
        for persona in debate.personas:
            if turn := spoken.get(persona.slug):
                stance = debate.stance_label(turn) or "no stance"
                say(f"- {persona.name} ({stance}): {turn.headline}" + f"\n\n{turn.text}\n" * turns)
    if debate.report:
        say(f"\n{debate.report}")


@command.command()
@click.argument("debate")
def promote(debate: str) -> None:
    """Make a knowledge note of DEBATE's verdict."""
    index = chosen_index()
    say(editing.promote(index, find_debate(index.vault, debate)).result)
