"""Reworded copies of a synthetic vault's notes."""

import random
import re


def reworded(text, rng):
    """A fifth of the words replaced, a few dropped, and the sections in another order."""

    def word(match):
        roll = rng.random()
        other = "".join(rng.choices("cjqwxy", k=7))
        return other if roll < 0.2 else "" if roll < 0.25 else match[0]

    sections = re.sub(r"(?<![\[\w])[a-z]+", word, text.split("---\n", 2)[2]).split("## ")[1:]
    rng.shuffle(sections)
    return "".join(f"## {section.strip()}\n\n" for section in sections)


def plant(folder, count, seed=1):
    """Returns each pair's file names."""
    rng, pairs = random.Random(seed), set()
    for file in rng.sample(sorted(folder.glob("note-*.md")), count):
        name = "".join(rng.choices("abcdefgh", k=12))
        (folder / f"{name}.md").write_text(reworded(file.read_text(), rng))
        pairs.add(frozenset((file.name, f"{name}.md")))
    return pairs


def merged_pairs(findings):
    groups = (it["paths"] for it in findings if it["kind"] == "merge")
    return {frozenset(path.rpartition("/")[2] for path in paths) for paths in groups}
