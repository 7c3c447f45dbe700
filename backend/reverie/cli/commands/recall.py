import click

from reverie.cli.shared import chosen_index, json_option, print_json, say
from reverie.memory.recall import KINDS, guess_notice, recall

_JSON_FIELDS = ("path", "title", "score", "snippet", "kind", "line")


# A query may start with a dash, as a flag that the user wants to find does.
@click.command(
    "recall", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("query", nargs=-1, required=True)
@click.option(
    "--top",
    type=click.IntRange(1, 1000),
    default=10,
    metavar="N",
    help="The most hits; 10 by default.",
)
@click.option("--kind", "kinds", multiple=True, type=click.Choice(KINDS), help="Only this kind.")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Only with this tag.")
@click.option("--folder", default="", metavar="PATH", help="Only in this folder of the vault.")
@json_option
def command(
    query: tuple[str, ...],
    top: int,
    kinds: tuple[str, ...],
    tags: tuple[str, ...],
    folder: str,
    as_json: bool,
) -> None:
    """Search notes, features, tasks, core memory and the changelog."""
    hits = recall(chosen_index(), " ".join(query), top, kinds, tags, folder)
    if notice := guess_notice(hits):
        say(notice, err=True)
    if as_json:
        print_json([{name: getattr(hit, name) for name in _JSON_FIELDS} for hit in hits])
    elif hits:
        say(
            "\n\n".join(
                f"{it.title}\n  {it.path}:{it.line}\n  {it.snippet}".rstrip() for it in hits
            )
        )
    else:
        say("Nothing was found.", err=True)
