"""Checking the install and the vault."""

from dataclasses import asdict

import click

from reverie.cli.shared import chosen_vault, json_option, print_json, say
from reverie.errors import ReverieError
from reverie.install.doctor import Finding, examine

_LEVELS = {"ok": "green", "warning": "yellow", "problem": "red"}


def _print(findings: list[Finding]) -> None:
    width = max(len(finding.subject) for finding in findings)
    indent = " " * (width + 11)
    for finding in findings:
        click.secho(f"{finding.level:9}", fg=_LEVELS[finding.level], nl=False)
        text = f"{finding.text}\nFix: {finding.fix}" if finding.fix else finding.text
        say(f"{finding.subject:{width}}  " + text.replace("\n", f"\n{indent}"))


@click.command("doctor")
@json_option
def command(as_json: bool) -> None:
    """Check the install and the vault, and say how to fix them."""
    findings = sorted(examine(chosen_vault()), key=lambda it: list(_LEVELS).index(it.level))
    if as_json:
        print_json([asdict(finding) for finding in findings])
    else:
        _print(findings)
    if problems := sum(finding.level == "problem" for finding in findings):
        raise ReverieError(f"Found {problems} problem{'s' * (problems > 1)}.")
