"""Upgrading the program."""

import click

from reverie.errors import ReverieError
from reverie.install.newer import find_newer
from reverie.install.origin import find_origin, installed_version
from reverie.install.upgrade import by_hand, upgrade


@click.command("upgrade")
@click.option("--check", is_flag=True, help="Only say whether there is a newer version.")
def command(check: bool) -> None:
    """Move to the newest version, from where this one came."""
    origin, version = find_origin(), installed_version()
    if not origin.address:
        raise ReverieError(
            f"Reverie {version} came from {origin}, which cannot be asked for a newer version. "
            f"{by_hand(origin)}"
        )
    offer = find_newer(origin)
    if offer is None:
        click.echo(f"Reverie {version} is the newest version at {origin.address}.")
        return
    click.echo(f"Reverie {offer.version} is out; this is {version}.")
    if check:
        click.echo(by_hand(origin) or "To get it, run: reverie upgrade")
        return
    upgrade(origin, offer)
    click.echo(
        f"Upgraded to {offer.version}. Restart the app if it is open.\n"
        "In each project that you have set up, run: reverie update"
    )
