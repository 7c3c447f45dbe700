import sys

import click

from reverie.cli.shared import chosen_vault, say
from reverie.vault.location import Vault

_OFFER = "Let git merge Reverie's views, releases and changelog by field, in this clone?"


def _set_up_obsidian(vault: Vault) -> None:
    from reverie.install.obsidian import existing_config, write_config

    if write_config(vault):
        say(f"Created .obsidian/. In Obsidian, choose “Open folder as vault” and {vault.root}.")
    else:
        say(f"{existing_config(vault)} exists already, and was left as it is.")


def _offer_merge_driver(vault: Vault, is_wanted: bool | None) -> None:
    from reverie.cli.commands.merge_driver import turn_on
    from reverie.install import merge_driver

    if is_wanted is None and merge_driver.state(vault) in ("off", "stale"):
        if sys.stdin.isatty() and sys.stdout.isatty():
            is_wanted = click.confirm(_OFFER, default=True)
        else:
            say("In a team, let git merge its JSON files by field: reverie merge-driver install")
    if is_wanted:
        turn_on()


@click.command("init")
@click.option("--obsidian", is_flag=True, help="Also write an Obsidian config, if there is none.")
@click.option(
    "--merge-driver/--no-merge-driver",
    default=None,
    help="Register the git merge driver, or do not, without being asked.",
)
def command(obsidian: bool, merge_driver: bool | None) -> None:
    """Create Reverie's folder, _reverie/, in this vault."""
    from reverie.install.new_vault import add_first_core_files, init_vault

    vault = chosen_vault()
    if init_vault(vault):
        say(f"Created {vault.home}/ in {vault.root}. Open the board with: reverie")
    elif add_first_core_files(vault):
        say(f"Added the core files to {vault.in_home('core')}/.")
    else:
        unchanged = "" if obsidian or merge_driver else " Nothing was changed."
        say(f"{vault.root} already has {vault.home}/.{unchanged}")
    if obsidian:
        _set_up_obsidian(vault)
    _offer_merge_driver(vault, merge_driver)
