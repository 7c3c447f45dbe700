"""`reverie dream`."""

from dataclasses import asdict

import click

from reverie.cli.shared import chosen_index, json_option, print_json, print_table, say
from reverie.dream import journal
from reverie.dream.night import Finding
from reverie.vault.writing import Files

_MOST_SHOWN = 30


@click.group("dream")
def command() -> None:
    """Tidy the memory with no model: merge, decay, find patterns and drift."""


def _data(finding: Finding) -> dict[str, object]:
    shown = ("id", "kind", "title", "reason", "paths", "note", "run_id")
    return {key: getattr(finding, key) for key in shown}


def _print(findings: list[Finding]) -> None:
    rows = []
    for it in findings:
        rows.append((it.id, it.kind, f"{it.title}: {it.reason}"))
        rows += [("", "", f"  {path}") for path in (it.note, *it.paths) if path]
    if rows:
        print_table(rows)


@command.command()
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    metavar="N",
    help="Stop after this long, in place of the configured budget.",
)
@json_option
def run(seconds: float | None, as_json: bool) -> None:
    """Dream now, from where the last run stopped."""
    from reverie.dream.runs import dream

    outcome = dream(chosen_index(), seconds)
    if as_json:
        print_json(vars(outcome) | {"new": list(map(_data, outcome.new))})
        return
    _print(outcome.new[:_MOST_SHOWN])
    say(
        outcome.reason + " See them all with: reverie dream list" * (len(outcome.new) > _MOST_SHOWN)
    )


@command.command()
def pause() -> None:
    """Stop any run, and start none until resumed."""
    journal.set_paused(chosen_index(), paused=True)
    say("Dreaming is paused.")


@command.command()
def resume() -> None:
    """Let dreaming go on at its next run."""
    journal.set_paused(chosen_index(), paused=False)
    say("Dreaming may run again.")


@command.command()
@json_option
def log(as_json: bool) -> None:
    """Show what the last runs did, and why."""
    events = journal.load(Files(chosen_index().vault)).log
    if as_json:
        print_json(list(map(asdict, events)))
    elif events:
        print_table(
            [
                (
                    it.at[:19],
                    it.run_id,
                    it.kind or it.event,
                    f"{it.title}: {it.reason}".removeprefix(": "),
                )
                for it in events
            ]
        )
    else:
        say("Nothing has been dreamt yet. Start with: reverie dream run", err=True)


@command.command("list")
@json_option
def list_results(as_json: bool) -> None:
    """List the results that nobody has dismissed."""
    index = chosen_index()
    findings = journal.standing(index, journal.load(Files(index.vault)))
    if as_json:
        print_json(list(map(_data, findings)))
    elif findings:
        _print(findings)
    else:
        say("No results to list. Look for some with: reverie dream run", err=True)


@command.command()
@click.argument("result", metavar="ID")
def dismiss(result: str) -> None:
    """Dismiss a result for good. A consolidated note goes to the trash."""
    say(f"Dismissed “{journal.dismiss(chosen_index(), result).result.title}”")
