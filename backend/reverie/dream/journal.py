"""What dreaming remembers: its findings, where it stopped and its log. All of it is personal,
apart from dismissals, which the team shares as one small file each, so that git merges them."""

import json
import os
from dataclasses import dataclass, field
from typing import Literal

import pydantic_core

from reverie.dream.flags import DISMISSED, FLAGGED_KINDS, FLAGS, Flag, dismissed_ids
from reverie.dream.night import Finding
from reverie.errors import NotFoundError
from reverie.formats.settings_reader import Document
from reverie.index.index import Index
from reverie.index.saving import Saved, save
from reverie.memory.weights import WEIGHTS
from reverie.vault import location
from reverie.vault.location import Vault
from reverie.vault.scan import read_leniently
from reverie.vault.writing import Files, reading

JOURNAL = f"{location.LOCAL}/dream.json"
_PAUSED = f"{location.LOCAL}/dream-paused"


@dataclass
class DreamEvent:
    run_id: str
    event: Literal["started", "consolidation", "completed"]
    at: str
    reason: str
    kind: str = ""
    title: str = ""
    paths: list[str] = field(default_factory=list)


@dataclass
class Journal:
    round: int = 0
    rule: str = ""  # The one at which a run stopped early.
    cursor: str = ""
    findings: dict[str, Finding] = field(default_factory=dict)
    heard: dict[str, str] = field(default_factory=dict)
    log: list[DreamEvent] = field(default_factory=list)


def load(files: Files) -> Journal:
    text = files.read(path := files.vault.in_home(JOURNAL))
    with reading(path):
        return Journal() if text is None else Document(text).at((), Journal, Journal())


def store(index: Index, files: Files, journal: Journal) -> None:
    files.write(index.vault.in_home(JOURNAL), pydantic_core.to_json(journal).decode())
    _publish(index, files, standing(index, journal))


def _publish(index: Index, files: Files, findings: list[Finding]) -> None:
    """Write what recall and the snapshot read."""
    flags = [
        Flag(it.id, it.kind, it.title, it.paths) for it in findings if it.kind in FLAGGED_KINDS
    ]
    files.write(index.vault.in_home(FLAGS), json.dumps(flags, ensure_ascii=False))
    # A note that was both merged and stale takes the weight of the merge; of two, the larger's.
    ranked = sorted(findings, key=lambda it: len(it.weights))
    weights = {path: weight for it in ranked for path, weight in it.weights.items()}
    files.write(index.vault.in_home(WEIGHTS), json.dumps(weights, ensure_ascii=False))


def dismissed(index: Index) -> dict[str, list[str]]:
    """The paths of each dismissed finding, by its id."""
    folder = index.vault.in_home(DISMISSED)
    return {
        name: read_leniently(index.vault, f"{folder}/{name}.txt").splitlines()[1:]
        for name in dismissed_ids(index.vault)
    }


def standing(index: Index, journal: Journal) -> list[Finding]:
    gone = dismissed_ids(index.vault)
    return [it for it in journal.findings.values() if it.id not in gone]


def dismiss(index: Index, finding_id: str) -> Saved[Finding]:
    """For good. A consolidated note goes to the trash, and its sources count in full again."""

    def work(files: Files) -> Finding:
        vault, findings = index.vault, standing(index, load(files))
        finding = next((it for it in findings if it.id == finding_id), None)
        if finding is None:
            raise NotFoundError(
                f"No result of dreaming has the id “{finding_id}”. See: reverie dream list"
            )
        lines = [finding.kind, *finding.paths, ""]
        files.write(vault.in_home(f"{DISMISSED}/{finding.id}.txt"), "\n".join(lines))
        if finding.note and (text := files.read(finding.note)) is not None:
            files.write(finding.note, None)
            files.keep_in_trash(finding.id, text)
        _publish(index, files, [it for it in findings if it is not finding])
        return finding

    return save(index, work)


def is_paused(vault: Vault) -> bool:
    return os.path.exists(vault.root / vault.in_home(_PAUSED))


def set_paused(index: Index, paused: bool) -> Saved[None]:
    return save(
        index, lambda files: files.write(index.vault.in_home(_PAUSED), "" if paused else None)
    )
