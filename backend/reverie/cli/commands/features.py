"""`reverie features`."""

import click

from reverie.cli.authoring import TAKES_MARKDOWN, listed, tags_option, text_or_stdin
from reverie.cli.commands.knowledge import set_pin
from reverie.cli.shared import chosen_index, json_option, print_json, print_table, say, warn_of
from reverie.index.saving import save
from reverie.memory import features
from reverie.memory.features import ProjectFeature, find_feature


def _listed(feature: ProjectFeature) -> dict[str, object]:
    return vars(feature) | {
        "tasks": [task.id for task in feature.tasks],
        "total": len(feature.tasks),
    }


def _row(feature: ProjectFeature) -> tuple[str, ...]:
    return feature.slug, feature.status, f"{feature.done}/{len(feature.tasks)}", feature.title


@click.group("features")
def command() -> None:
    """Create, list, pin and add to features.

    FEATURE is a file name, an id or an exact title. To put a task in one, run:
    reverie tasks set TASK feature=FEATURE
    """


@command.command("list")
@json_option
def list_features(as_json: bool) -> None:
    """List the features, with how many of their tasks are done."""
    index = chosen_index()
    warn_of(index.problems)
    found = features.list_features(index)
    if as_json:
        print_json(list(map(_listed, found)))
    elif found:
        print_table(list(map(_row, found)))
    else:
        say("No features to list. Add one with: reverie features create TITLE", err=True)


@command.command()
@click.argument("feature")
@json_option
def show(feature: str, as_json: bool) -> None:
    """Print a feature's progress and tasks."""
    found = find_feature(chosen_index(), feature)
    if as_json:
        print_json(_listed(found))
        return
    print_table([_row(found)])
    say(f"{found.path}\n")
    print_table([(task.id, task.status, task.title) for task in found.tasks])


@command.command()
@click.argument("title")
@click.option("--description", default="", help="What it does, in a line.")
@click.option("--why", default="", help="The need that it meets; - reads it from stdin.")
@tags_option
@click.option("--status", default="planning", help=f"One of {', '.join(features.STATUSES)}.")
@json_option
def create(
    title: str, description: str, why: str, tags: tuple[str, ...], status: str, as_json: bool
) -> None:
    """Create a feature."""
    index, why = chosen_index(), text_or_stdin(why)
    path = save(
        index,
        lambda files: features.write_feature(
            files, title, why, description=description, tags=listed(tags), status=status
        ),
    ).result
    if as_json:
        print_json(_listed(find_feature(index, path)))
    else:
        say(f"Created {path}")


@command.command(context_settings=TAKES_MARKDOWN)
@click.argument("feature")
@click.argument("section")
@click.argument("text")
def add(feature: str, section: str, text: str) -> None:
    """Add TEXT to a section, which is made if missing. A TEXT of - is read from stdin.

    A plain line becomes a checkbox in User Stories and Acceptance Criteria, and is dated and put
    on top in Decisions and Changelog.
    """
    index = chosen_index()
    path = find_feature(index, feature).path
    features.add_to_feature(index, path, section, text_or_stdin(text))
    say(f"Added to {path}")


@command.command("status", epilog=f"STATUS is one of {', '.join(features.STATUSES)}.")
@click.argument("feature")
@click.argument("status")
def set_status(feature: str, status: str) -> None:
    """Set a feature's status."""
    index = chosen_index()
    found = find_feature(index, feature)
    say(f"{found.title}: {features.set_status(index, found.path, status).result}")


@command.command()
@click.argument("feature")
def pin(feature: str) -> None:
    """Pin a feature, so that every agent session starts with it."""
    index = chosen_index()
    set_pin(index, find_feature(index, feature).path, pinned=True)


@command.command()
@click.argument("feature")
def unpin(feature: str) -> None:
    """Take a feature's pin away."""
    index = chosen_index()
    set_pin(index, find_feature(index, feature).path, pinned=False)
