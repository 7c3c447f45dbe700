"""The command line's root. Each command's module loads only when it is run."""

import sys
from importlib import import_module
from importlib.util import find_spec

import click

from reverie.cli import commands
from reverie.errors import ReverieError


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        from pkgutil import iter_modules

        return sorted(module.name.replace("_", "-") for module in iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = f"{commands.__name__}.{cmd_name.replace('-', '_')}"
        if not cmd_name.replace("-", "").isalpha() or not find_spec(module):
            return None
        command: click.Command = import_module(module).command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing and not self.get_command(ctx, args[0]):
            from difflib import get_close_matches  # click suggests only among loaded commands.

            near = get_close_matches(args[0], self.list_commands(ctx), 1)
            ctx.fail(
                f"No such command '{args[0]}'." + "".join(f" Did you mean '{it}'?" for it in near)
            )
        return super().resolve_command(ctx, args)


@click.group(
    "reverie",
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("-C", "folder", metavar="PATH", help="Work in this vault, not the one around here.")
@click.version_option(package_name="reverie", message="%(prog)s %(version)s")
@click.pass_context
def cli(context: click.Context, folder: str | None) -> None:
    """A task board and project memory over a folder of Markdown.

    Without a command, opens the window.
    """
    context.obj = folder
    if context.invoked_subcommand is None:
        from reverie.cli.commands.open import open_window

        open_window(folder)


def _fail(message: str, status: int) -> int:
    click.echo(f"reverie: {' '.join(message.splitlines())}", err=True)
    return status


def run(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        status = cli.main(arguments, "reverie", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.UsageError as error:
        pointer = f" See: {error.ctx.command_path} --help" if error.ctx else ""
        return _fail(error.format_message() + pointer, error.exit_code)
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except ReverieError as error:
        return _fail(str(error), 1)
    except UnicodeEncodeError:
        return _fail("An argument is not UTF-8 text.", 2)
    except click.Abort:
        return 130
    return status if isinstance(status, int) else 0
