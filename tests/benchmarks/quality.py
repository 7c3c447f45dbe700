"""How well recall ranks: the mean reciprocal rank of the first right file among ten results.

`questions.jsonl` holds model-labelled questions about vaults that are not part of this project. Set
REVERIE_SAMPLES to a folder with those in `vaults/`, and any `samples/recall-queries.jsonl`.
Never tune on the questions marked `held_out`: they show whether a gain carries over.
"""

import json
import os
from functools import cache
from pathlib import Path
from statistics import mean

from reverie.index.index import open_index
from reverie.memory.recall import recall
from reverie.snapshot.hints import relevant_hits
from reverie.vault.location import open_vault


def reciprocal_rank(index, question, search=recall):
    stems = [Path(hit.path).stem.partition(" - ")[0] for hit in search(index, question["query"])]
    return next((1 / rank for rank, stem in enumerate(stems, 1) if stem in question["notes"]), 0)


def question_sets(samples):
    def lines(file):
        return [json.loads(line) for line in file.read_text().splitlines()]

    given = lines(samples / "samples/recall-queries.jsonl")
    given = [it | {"vault": "dreamcontext"} for it in given]
    yield "dreamcontext's own", given
    for language in sorted({it["lang"] for it in given}):
        yield f"dreamcontext's own, {language}", [it for it in given if it["lang"] == language]
    ours = lines(Path(__file__).with_name("questions.jsonl"))
    for name, held_out in ("ours, tuned on", False), ("ours, held out", True):
        questions = [it for it in ours if it.get("held_out", False) == held_out]
        yield name, questions
        for vault in sorted({it["vault"] for it in questions}):
            yield f"{name}, {vault}", [it for it in questions if it["vault"] == vault]


def report():
    if "REVERIE_SAMPLES" not in os.environ:
        print("Recall quality needs REVERIE_SAMPLES; see docs/performance.md.")
        return
    samples = Path(os.environ["REVERIE_SAMPLES"])
    indexed = cache(lambda vault: open_index(open_vault(samples / "vaults" / vault)))
    print("| questions | number | mean reciprocal rank |\n|---|--:|--:|")
    for name, questions in question_sets(samples):
        rank = mean(reciprocal_rank(indexed(it["vault"]), it) for it in questions)
        print(f"| {name} | {len(questions)} | {rank:.3f} |")
    sets = dict(question_sets(samples))
    asked = sets["ours, tuned on"] + sets["ours, held out"]
    helped = mean(bool(reciprocal_rank(indexed(it["vault"]), it, relevant_hits)) for it in asked)
    idle = Path(__file__).with_name("idle_prompts.txt").read_text().splitlines()
    vaults = sorted({it["vault"] for it in asked})
    bothered = mean(bool(relevant_hits(indexed(vault), it)) for it in idle for vault in vaults)
    print(f"\nThe prompt hook gives a right file for {helped:.0%} of our {len(asked)} questions,")
    print(f"and any file for {bothered:.1%} of {len(idle)} idle prompts in each vault.")
