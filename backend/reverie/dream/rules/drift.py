"""Notes whose `tracked_sources` have changed in git since their `last_verified`."""

from collections.abc import Iterator

from reverie.dream.night import Finding, Night, RuleOptions, Step, finding_id
from reverie.vault import git

Options = RuleOptions
_MOST_NAMED = 5


def run(night: Night, _options: Options) -> Iterator[Step]:
    tracking = [path for path, note in night.notes.items() if note.tracked_sources]
    for [path] in night.batches(tracking, 1):
        note = night.notes[path]
        if not (verified := note.last_verified or note.date):
            continue
        sources = [source.replace("\\", "/").lstrip("/") for source in note.tracked_sources]
        log = git.run(
            night.index.vault,
            "log",
            *("--format=", "--name-only", "--relative", "-z", f"--since={verified} 23:59:59"),
            *("--", *filter(None, sources)),
        )
        changed = sorted({name.strip("\n") for name in log.stdout.split("\0")} - {"", path})
        more = f" and {len(changed) - _MOST_NAMED} more" * (len(changed) > _MOST_NAMED)
        reason = f"{', '.join(changed[:_MOST_NAMED])}{more} changed after {verified}."
        identity = finding_id("drift", path, verified)
        yield Step(path, [Finding(identity, "drift", note.title, reason, [path])] * bool(changed))
