"""Showing what a command will change, and asking before it does."""

import sys
from typing import TYPE_CHECKING

import click

from reverie.cli.shared import say

if TYPE_CHECKING:
    from reverie.install.setup import SetupReport

yes_option = click.option("--yes", "-y", is_flag=True, help="Do it without asking.")


def show(report: "SetupReport") -> None:
    for step in report.steps:
        say(f"  {step}")
    for notice in report.notices:
        say(f"note: {notice}")


def confirm(question: str, *, yes: bool) -> None:
    if yes:
        return
    try:
        is_wanted = click.confirm(question, default=sys.stdin.isatty())
    except click.Abort:
        say("")  # No answer ended the question's line.
        is_wanted = False
    if not is_wanted:
        raise click.ClickException("Nothing was changed. To go ahead without asking, add --yes.")
