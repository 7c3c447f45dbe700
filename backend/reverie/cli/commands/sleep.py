"""`reverie sleep`."""

from dataclasses import asdict

import click

from reverie.cli.shared import (
    chosen_index,
    chosen_vault,
    json_option,
    print_json,
    print_table,
    say,
)
from reverie.errors import ReverieError
from reverie.formats.text import counted, one_line
from reverie.sleep import overview
from reverie.sleep.state import load_history, load_state
from reverie.vault.writing import Files

_SIGNS = {"same": " ", "added": "+", "removed": "-", "gap": "…"}


@click.group("sleep")
def command() -> None:
    """See the sleep debt, and consolidate the agent's sessions into memory.

    Your agent runs the cycle when you ask it to, or type /reverie-sleep.
    """


@command.command()
@json_option
def status(as_json: bool) -> None:
    """Print the debt, and what waits for the next sleep."""
    index = chosen_index()
    found = overview.status(index, load_state(Files(index.vault)))
    if as_json:
        print_json(asdict(found))
        return
    say(found.advice or f"Sleep debt {found.debt} ({found.level}).")
    if found.sleep_started_at:
        say(f"A sleep began at {found.sleep_started_at} and is not done.")
    waiting = (
        counted(len(found.sessions), "session"),
        counted(len(found.bookmarks), "bookmark"),
        counted(len(found.dashboard_changes), "dashboard change"),
    )
    say(f"Last sleep: {found.last_sleep or 'never'}. Waiting: {', '.join(waiting)}.")
    if rows := [
        (
            s.session_id,
            (s.stopped_at or "")[:10],
            "pending" if s.score is None else f"+{s.score}",
            one_line(s.first_prompt or s.last_assistant_message, 60),
        )
        for s in found.sessions
    ]:
        print_table(rows)


@command.command()
def start() -> None:
    """Mark the epoch and print the brief."""
    from reverie.sleep import cycle

    brief = cycle.start(chosen_index())
    say(f"This brief is also in {brief.path}\n\n{brief.text}")


@command.command()
@click.argument("summary")
def done(summary: str) -> None:
    """Finish the sleep, clearing what came before its epoch."""
    from reverie.sleep import brief, cycle

    index = chosen_index()
    entry = cycle.finish(index, summary)
    say(
        f"Slept ({entry['id']}): debt {entry['debt_before']} → {entry['debt_after']},"
        f" {counted(entry['sessions_processed'], 'session')},"
        f" {counted(entry['bookmarks_processed'], 'bookmark')},"
        f" {counted(entry['files_changed'], 'file')} changed."
        " Review it on the app's Sleep page, or with: reverie sleep show"
    )
    for line in brief.oversized_core_files(index):
        say(f"warning: {line}", err=True)


@command.command()
def cancel() -> None:
    """Give up the sleep that is under way. Nothing is cleared."""
    from reverie.sleep import cycle

    cycle.cancel(chosen_index())
    say("Gave up the sleep. Its sessions and bookmarks wait for the next one.")


@command.command()
@json_option
def history(as_json: bool) -> None:
    """List past sleeps, newest first."""
    files = Files(chosen_vault())
    sleeps = list(map(overview.shown_sleep, load_history(files, load_state(files))))
    if as_json:
        print_json(list(map(asdict, sleeps)))
    elif sleeps:
        print_table(
            [
                (s.id or "", s.date, f"debt {s.debt_before} → {s.debt_after}", one_line(s.summary))
                for s in sleeps
            ]
        )
    else:
        say("There has been no sleep yet. Ask your agent to sleep.", err=True)


@command.command()
@click.argument("sleep_id", metavar="[ID]", required=False)
@json_option
def show(sleep_id: str | None, as_json: bool) -> None:
    """Print what a sleep changed, by default the latest."""
    from reverie.sleep import review

    files = review.changed_files(chosen_vault(), sleep_id)
    if as_json:
        print_json(list(map(asdict, files)))
        return
    for file in files:
        say(
            f"{file.path} ({file.action}{'' if file.standing == 'applied' else f', {file.standing} since'})"
        )
        say("".join(f"{_SIGNS[line.kind]} {line.text}\n" for line in file.lines))
        if file.lines_left_out:
            say(f"… and {counted(file.lines_left_out, 'more line')}\n")
    if not files:
        say("That sleep changed no file.", err=True)


@command.command()
@click.argument("sleep_id", metavar="[ID]", required=False)
@click.option("--file", "paths", multiple=True, metavar="PATH", help="Only this file.")
def revert(sleep_id: str | None, paths: tuple[str, ...]) -> None:
    """Take back what a sleep changed, by default the latest. Later edits stay."""
    from reverie.sleep import review

    result = review.revert(chosen_index(), sleep_id, paths).result
    for path in result.reverted:
        say(f"Reverted {path}")
    if result.overwritten:
        kept = ", ".join(result.overwritten)
        raise ReverieError(f"Left as it is, since a later edit changed the same place: {kept}")
    if not result.reverted:
        say("There is nothing left to revert.")


@command.command()
def repair() -> None:
    """Set an unreadable sleep file aside, whole, and begin a new one."""
    from reverie.sleep import cycle

    moved = cycle.set_aside_unreadable(chosen_vault())
    say("\n".join(f"Set aside as {path}" for path in moved) or "The sleep files can be read.")
