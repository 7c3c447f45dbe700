import click

from reverie.cli.shared import chosen_vault, say


@click.command("init")
def command() -> None:
    """Create Reverie's folder, _reverie/, in this vault."""
    from reverie.install.new_vault import init_vault

    vault = chosen_vault()
    if init_vault(vault):
        say(f"Created {vault.home}/ in {vault.root}. Open the board with: reverie")
    else:
        say(f"{vault.root} already has {vault.home}/. Nothing was changed.")
