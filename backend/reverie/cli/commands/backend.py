import gc

import click

from reverie.vault.location import open_vault


@click.command("backend", hidden=True)
@click.argument("path", required=False)
def command(path: str | None) -> None:
    """Serve the window that started this."""
    from reverie.api.attached import serve_window
    from reverie.vault.logs import start_logging

    # At the usual 700, collecting while the modules load delays the first card.
    gc.set_threshold(50_000)
    gc.enable()
    start_logging()
    serve_window(open_vault(path) if path else None)
