import click

from reverie.cli.shared import chosen_index, json_option, print_json, say


@click.command("snapshot")
@json_option
def command(as_json: bool) -> None:
    """Print what an agent is told at the start of a session."""
    from reverie.snapshot.build import build_snapshot

    snapshot = build_snapshot(chosen_index())
    if snapshot.warning:
        say(f"warning: {snapshot.warning}", err=True)
    if as_json:
        layers = [{"name": name, "bytes": len(text.encode())} for name, text in snapshot.layers]
        print_json({"text": snapshot.text, "layers": layers, "warning": snapshot.warning})
    else:
        say(snapshot.text.rstrip("\n"))
