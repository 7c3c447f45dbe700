"""Notes that nobody has changed or read for long rank a little lower."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from annotated_types import Interval

from reverie.dream.night import Finding, Night, RuleOptions, Step, finding_id
from reverie.formats import dates
from reverie.memory.weights import Weight, checksum_of
from reverie.sleep.access import notes_read
from reverie.sleep.state import read_state
from reverie.vault.scan import read_leniently


@dataclass
class Options(RuleOptions):
    after_days: Annotated[int, Interval(ge=1, le=36_500)] = 90
    # Enough to settle near ties. Any lower, and old notes that were the right answer lost it.
    weight: Annotated[float, Interval(ge=0, le=1)] = 0.98


def run(night: Night, options: Options) -> Iterator[Step]:
    index, vault = night.index, night.index.vault
    read = notes_read(vault, read_state(vault))
    cutoff = dates.add_days(dates.today(), -options.after_days)

    def decayed(path: str) -> Finding | None:
        note = night.knowledge[path]
        try:
            saved = date.fromtimestamp(os.stat(vault.root / path).st_mtime).isoformat()
        except FileNotFoundError:
            return None
        days = saved, note.date, note.last_verified, read[path].day if path in read else None
        if (last := max(filter(None, days))) >= cutoff:
            return None
        checksum, stamp = checksum_of(read_leniently(index.vault, path)), index.stamps.get(path, 0)
        return Finding(
            finding_id("decay", path),
            "decay",
            note.title,
            f"Not changed, and not read by an agent, since {last}.",
            [path],
            weights={path: Weight(options.weight, checksum, stamp)},
        )

    for batch in night.batches(night.knowledge, 500):
        yield Step(batch[-1], list(filter(None, map(decayed, batch))))
