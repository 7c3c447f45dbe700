import gc

import click

from reverie.cli.shared import chosen_vault


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any free port."
)
def command(port: int) -> None:
    """Run without a window. The first line printed is the URL."""
    from reverie.api.headless import serve
    from reverie.vault.logs import start_logging

    gc.enable()
    start_logging()
    serve(chosen_vault(), port)
