"""How well recall ranks: the mean reciprocal rank of the first right file among ten results.

`questions.jsonl` holds model-labelled questions about vaults that are not part of this project. Set
REVERIE_SAMPLES to a folder with those in `vaults/`, and any `samples/recall-queries.jsonl`.
"""

import json
import os
from pathlib import Path
from statistics import mean

from reverie.index.index import open_index
from reverie.memory.recall import recall
from reverie.vault.location import open_vault


def reciprocal_rank(index, question):
    stems = [Path(hit.path).stem.partition(" - ")[0] for hit in recall(index, question["query"])]
    return next((1 / rank for rank, stem in enumerate(stems, 1) if stem in question["notes"]), 0)


def question_sets(samples):
    def lines(file):
        return [json.loads(line) for line in file.read_text().splitlines()]

    yield (
        "dreamcontext",
        "dreamcontext's questions",
        lines(samples / "samples/recall-queries.jsonl"),
    )
    ours = lines(Path(__file__).with_name("questions.jsonl"))
    for vault in dict.fromkeys(it["vault"] for it in ours):
        yield vault, "our questions", [it for it in ours if it["vault"] == vault]


def report():
    if "REVERIE_SAMPLES" not in os.environ:
        print("Recall quality needs REVERIE_SAMPLES; see docs/performance.md.")
        return
    samples = Path(os.environ["REVERIE_SAMPLES"])
    print("| vault | questions | mean reciprocal rank |\n|---|---|--:|")
    for vault, name, questions in question_sets(samples):
        index = open_index(open_vault(samples / "vaults" / vault))
        rank = mean(reciprocal_rank(index, question) for question in questions)
        print(f"| {vault} | {len(questions)}, {name} | {rank:.3f} |")
