"""`make docs`: the command reference, from the commands' own help."""

import inspect
import textwrap
from pathlib import Path

import click

from reverie.cli.main import cli

FILE = Path(__file__).parents[2] / "docs/cli.md"
_HEAD = """# Commands

<!-- Written by `make docs` from the commands' own help. -->

`reverie` alone opens the window. `reverie -C PATH …` works in that vault; otherwise in the nearest
folder upwards that has a home or `.obsidian/`, else the git root, else the current folder. Paths in
output are relative to the vault. A failure is one line on stderr, with exit code 2 for a mistyped
command line and 1 for anything else. Hooks always exit 0.

| With `--json` | Prints |
|---|---|
| `tasks list` | `[{id, title, status, priority, urgency, tags, assignees, version, start, due, path, source}]`, with `line` for a checkbox or card |
| `views list` | `[{id, name, scope, layout, group_by, overridden}]` |
| `recall` | `[{path, title, score, snippet, kind, line}]` |
| `bookmark list` | `[{id, message, salience, created_at, session_id, task_slug}]` |
| `sleep status` | `{debt, level, sessions, bookmarks, triggers, …}` |
"""


def _wrapped(text, bullet=""):
    indents = {"initial_indent": bullet, "subsequent_indent": " " * len(bullet)}
    text = " ".join(text.replace("\b", "").split())
    return textwrap.fill(text, 100, break_on_hyphens=False, break_long_words=False, **indents)


def _entry(context):
    """Options that need no explaining stand in the usage."""
    command = context.command
    words, explained = [context.command_path], []
    for parameter in command.params:
        if isinstance(parameter, click.Argument):
            words += parameter.get_usage_pieces(context)
        elif record := parameter.get_help_record(context):
            if parameter.name == "as_json" or not parameter.help:
                words.append(f"[{record[0]}]")
            else:
                explained.append(_wrapped(f"`{record[0]}`: {record[1]}", "  - "))
    return "\n".join([f"- `{' '.join(words)}`\\", _wrapped(command.help, "  "), *explained])


def _section(context):
    group = context.command
    yield f"## {context.info_name}"
    if not isinstance(group, click.Group):
        yield _entry(context)
        return
    yield _wrapped(group.help)
    shown = {name: it for name, it in group.commands.items() if not it.hidden}
    yield "\n".join(_entry(click.Context(it, context, name)) for name, it in shown.items())
    for epilog in dict.fromkeys(it.epilog for it in shown.values() if it.epilog):
        yield "```\n" + inspect.cleandoc(epilog).replace("\b\n", "") + "\n```"


def reference():
    root = click.Context(cli, info_name="reverie")
    commands = {name: cli.get_command(root, name) for name in cli.list_commands(root)}
    shown = [click.Context(it, root, name) for name, it in commands.items() if not it.hidden]
    contents = _wrapped(", ".join(f"[{it.info_name}](#{it.info_name})" for it in shown))
    blocks = [block for context in shown for block in _section(context)]
    return "\n\n".join([_HEAD.rstrip(), contents, *blocks]) + "\n"


if __name__ == "__main__":
    FILE.write_text(reference(), "utf-8")
