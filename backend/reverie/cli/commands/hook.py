import click


@click.command("hook", no_args_is_help=True)
@click.argument("event")
@click.pass_obj
def command(folder: str | None, event: str) -> None:
    """Run one of Claude Code's hooks, with its payload on stdin.

    EVENT is session-start, user-prompt-submit, pre-tool-use, post-tool-use, subagent-start,
    stop, pre-compact or session-end. `reverie setup` registers them.
    """
    from reverie.hooks.door import run_hook

    run_hook(event, folder)
