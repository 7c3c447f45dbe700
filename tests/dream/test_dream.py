import json
import os
import subprocess
import time

import pytest

from reverie.dream import journal
from reverie.dream.claims import disagreement
from reverie.dream.likeness import Likeness, stems
from reverie.dream.runs import dream
from reverie.index.index import open_index
from reverie.memory.recall import recall
from reverie.sleep.access import record_read
from reverie.vault.location import open_vault
from tests.support.duplicates import merged_pairs, plant
from tests.support.make_vault import make_vault
from tests.support.processes import REVERIE

COMPOST = """Turn the compost heap every 14 days with the long fork.
Keep the heap as damp as a wrung sponge, and cover it with old carpet during heavy rain.
Bindweed roots never go in, because they survive the heat.
Finished compost smells of woodland and crumbles in the hand.
"""
RETOLD = """Finished compost crumbles in the hand and smells like woodland.
With the long fork, turn the compost heap every 14 days. Bindweed roots don't go in, since they
survive the heat. Cover the heap with old carpet during heavy rain and keep it damp as a wrung sponge.
Comfrey leaves speed everything along.
"""
MERGED = "_reverie/knowledge/consolidated/heap-consolidated.md"


@pytest.fixture
def notes(root):
    folder = root / "_reverie/knowledge"
    folder.mkdir(exist_ok=True)
    (folder / "compost.md").write_text(COMPOST)
    (folder / "heap.md").write_text(RETOLD)
    return folder


def run(index, **options):
    index.refresh()
    return dream(index, **options)


def kinds(index):
    return sorted(it.kind for it in run(index).new)


def ranking(index, query="compost heap bindweed"):
    index.refresh()
    return [hit.path.rpartition("/")[2] for hit in recall(index, query, kinds=["note"])]


def configure(root, **config):
    (root / "_reverie/overrides").mkdir(exist_ok=True)
    (root / "_reverie/overrides/config.json").write_text(json.dumps(config))


def hook(root, event, **payload):
    payload = json.dumps({"cwd": str(root), "transcript_path": str(root / "none"), **payload})
    subprocess.run([REVERIE, "hook", event], input=payload, text=True, cwd=root, check=True)


def git(root, *arguments, day="2020-01-01"):
    when = {"GIT_COMMITTER_DATE": f"{day}T12:00:00", "GIT_AUTHOR_DATE": f"{day}T12:00:00"}
    subprocess.run(["git", *arguments], cwd=root, check=True, env=os.environ | when)


def test_a_drawing_is_never_merged(notes, index):
    (notes / "heap.md").write_text(f"---\nexcalidraw-plugin: parsed\n---\n{RETOLD}")
    assert kinds(index) == []


def test_duplicates_become_one_note_that_ranks_in_their_place(root, notes, index):
    (notes / "compost.md").write_text(COMPOST + "Wasps nest behind bay 3.\n")
    before = {file: file.read_bytes() for file in root.rglob("*.md")}
    assert kinds(index) == ["merge"]
    text = (root / MERGED).read_text()
    assert all(it in text for it in ("[[compost]]", "[[heap]]", "Comfrey", "Wasps nest"))
    assert text.count("Bindweed") == 1
    assert {file: file.read_bytes() for file in before} == before
    assert ranking(index)[0] == "heap-consolidated.md"
    assert {"compost.md", "heap.md"} < set(ranking(index))
    assert kinds(index) == []
    assert len(list((notes / "consolidated").iterdir())) == 1


def test_a_source_counts_again_once_it_is_edited(notes, index):
    def score():
        index.refresh()
        return next(it.score for it in recall(index, "bindweed") if it.path.endswith("compost.md"))

    run(index)
    merged = score()
    (notes / "compost.md").write_bytes(COMPOST.replace("\n", "\r\n").encode())
    assert score() == merged
    (notes / "compost.md").write_text(COMPOST + "Sieve it.\n")
    assert score() > 3 * merged
    assert kinds(index) == []
    assert score() > 3 * merged


def test_a_clone_adopts_a_merge_and_a_third_copy_extends_it(root, notes, index):
    run(index)
    (root / "_reverie" / journal.JOURNAL).unlink()
    assert [it.note for it in run(index).new] == [MERGED]
    (notes / "third.md").write_text(COMPOST.replace("\n", " ").replace("old", "spare"))
    [wider] = run(index).new
    assert len(wider.paths) == 3
    assert ranking(index)[0] == wider.note.rpartition("/")[2]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("14 days", "21 days"),
        ("14 days", "14 weeks"),
        ("14 days", "three days"),
        ("don't go in", "go in"),
        ("Cover the heap", "Do not cover the heap"),
        ("Finished compost", "---\nbed: north\n---\nFinished compost"),
    ],
)
def test_notes_that_disagree_are_flagged_and_not_merged(notes, index, old, new):
    (notes / "compost.md").write_text(f"---\nbed: south\n---\n{COMPOST}")
    (notes / "heap.md").write_text(RETOLD.replace(old, new))
    assert kinds(index) == ["disagreement"]
    assert not (notes / "consolidated").exists()


@pytest.mark.parametrize(
    ("one", "other", "disagree"),
    [
        ("Sessions are stored in Redis for now.", "Sessions are stored in Postgres for now.", True),
        ("Lock the shed before watering.", "Lock the shed after watering.", True),
        ("Beans need 2 rows. Peas need 3 canes.", "Beans need 3 rows. Peas need 2 canes.", True),
        ("Keep the seed store at 5 degrees.", "Keep the seed store at -5 degrees.", True),
        ("缓存在部署之后清空。", "缓存在部署之后不清空。", True),
        ("Seeds are kept in jars.", "We have the seeds kept in envelopes.", True),
        ("Water is metered per bed, daily.", "Daily, water is metered per plot.", True),
        ("Seeds are kept in jars all winter.", "Through frost, grain stays kept in pots.", False),
        ("Water it 3 times a day.", "Three times a day, water it.", False),
        ("1. Dig the bed\n2. Sow 1,000 seeds", "- Sow 1000 seeds\n- Dig the bed", False),
        ("Sow in rows. Never plant during frost.", "Sow in rows.", False),
    ],
)
def test_what_counts_as_disagreeing(one, other, disagree):
    assert bool(disagreement(one, other)) == bool(disagreement(other, one)) == disagree


@pytest.mark.parametrize("count", [2, 6])
def test_notes_from_one_template_are_not_duplicates(notes, index, count):
    (notes / "heap.md").unlink()
    (notes / "compost.md").unlink()
    for number, crop in enumerate(["leek", "kale", "bean", "pea", "yam", "beet"][:count]):
        (notes / f"2026-03-0{number + 1}.md").write_text(COMPOST)
        (notes / f"{crop}.md").write_text(f"{COMPOST}\nThis one is for the {crop}.\n")
    assert "merge" not in kinds(index)


def test_one_form_filled_in_for_two_subjects_is_no_duplicate(notes, index):
    (notes / "heap.md").unlink()
    (notes / "compost.md").unlink()
    for place in ("orchard", "greenhouse"):
        (notes / f"Compost for the {place}.md").write_text(COMPOST.replace("heap", f"{place} heap"))
    assert kinds(index) == []


def test_a_retelling_in_other_forms_of_the_words_is_a_duplicate(notes, index):
    one = (
        "Order confirmation emails are sent through a background queue so that checkout never"
        " waits for the mail provider. Failed sends are retried with exponential backoff."
        " Bounced addresses are flagged on the customer record and support gets notified."
    )
    other = (
        "Confirmation emails for orders go through a background queue, and checkout is never"
        " waiting on the mail provider. A send that fails is retried using exponential backoff."
        " When an address bounces, we flag it on the customer record and notify support."
    )
    (notes / "compost.md").write_text(one)
    (notes / "heap.md").write_text(other)
    assert kinds(index) == ["merge"]


def test_secrets_and_ignored_notes_stay_out_of_the_consolidated_note(root, notes, index):
    token = "ghp_" + "a1B2c3" * 6
    (notes / "heap.md").write_text(f"{RETOLD}The shed token is {token}. See [map](maps/plot.md).\n")
    (notes / "maps").mkdir()
    (notes / "maps/plot.md").write_text("North is up.\n")
    git(root, "init", "-q")
    (root / ".gitignore").write_text("heap.md\n")
    assert kinds(index) == []
    (root / ".gitignore").write_text("")
    assert kinds(index) == ["merge"]
    assert token not in (root / MERGED).read_text()
    assert "[map](../maps/plot.md)" in (root / MERGED).read_text()


def test_a_dismissed_or_deleted_result_stays_away(root, notes, index, reverie):
    [found] = run(index).new
    (root / MERGED).rename(root / "aside")
    assert kinds(index) == kinds(index) == []
    (root / "aside").rename(root / MERGED)
    run(index)
    reverie("dream", "dismiss", found.id)
    (root / "_reverie" / journal.JOURNAL).unlink()
    assert kinds(index) == []
    assert sorted(ranking(index)) == ["compost.md", "heap.md"]
    assert "No result" in reverie("dream", "dismiss", found.id, fails=True).stderr


def test_only_stale_unread_unpinned_notes_decay(notes, index):
    long_ago = time.time() - 200 * 86400
    heads = {"a": "", "pinned": "pinned: true", "read": "", "dated": "updated: 2999-01-01"}
    for name, head in heads.items():
        (notes / f"{name}.md").write_text(f"---\n{head}\n---\nQuince.\n")
        os.utime(notes / f"{name}.md", (long_ago, long_ago))
    record_read(index.vault, "_reverie/knowledge/read.md")
    assert [it.title for it in run(index).new if it.kind == "decay"] == ["a"]
    assert ranking(index, "quince")[:2] == ["read.md", "a.md"]  # They have the same text.
    record_read(index.vault, "_reverie/knowledge/a.md")
    run(index)
    assert ranking(index, "quince")[:2] == ["a.md", "read.md"]


def test_drift_is_a_commit_to_a_tracked_source_after_the_last_check(root, notes, index):
    (root / "pump.py").write_text("1")
    for name, day in {"old": "2021-05-01", "fresh": "2021-05-02"}.items():
        (notes / f"{name}.md").write_text(
            f"---\ntracked_sources: pump.py\nlast_verified: {day}\n---\n"
        )
    git(root, "init", "-q")
    git(root, "add", ".")
    git(root, "commit", "-qm", "First")
    assert "drift" not in kinds(index)
    (root / "pump.py").write_text("2")
    git(root, "commit", "-qam", "Second", day="2021-05-02")
    assert [(it.title, it.reason) for it in run(index).new] == [
        ("old", "pump.py changed after 2021-05-01.")
    ]


def test_the_pulse_names_what_needs_a_person_until_it_is_dismissed(root, notes, index, reverie):
    (notes / "heap.md").write_text(RETOLD.replace("14 days", "21 days"))
    (notes / "pump.md").write_text(
        "---\ntracked_sources: pump.py\nlast_verified: 2019-01-01\n---\n"
    )
    (root / "pump.py").write_text("1")
    git(root, "init", "-q")
    git(root, "add", ".")
    git(root, "commit", "-qm", "First")
    for name in "abc":
        hook(root, "stop", session_id=name, last_assistant_message="The pump timer")
        hook(root, "session-end", session_id=name)
    assert "dreaming" not in reverie("snapshot").stdout
    found = {it.kind: it.id for it in run(index).new}
    assert (
        "### Found by dreaming (`reverie dream list`)\n"
        "- Notes that disagree: `_reverie/knowledge/compost.md` and `_reverie/knowledge/heap.md`\n"
        "- Notes whose tracked code has changed: `_reverie/knowledge/pump.md`\n"
        "- Recurring in sessions: “pump timer”\n"
    ) in reverie("snapshot").stdout
    reverie("dream", "dismiss", found["pattern"])
    (notes / "pump.md").unlink()
    (root / f"_reverie/overrides/dismissed/{found['disagreement']}.txt").write_text("A teammate's")
    assert "dreaming" not in reverie("snapshot").stdout


def test_a_pattern_needs_three_sessions_and_outlasts_a_sleep(root, index, reverie):
    def session(name, said):
        hook(root, "stop", session_id=name, last_assistant_message=f"{said}. All tests pass.")
        hook(root, "session-end", session_id=name)

    session("a", "The pump timer stuck again")
    session("b", "I reset the pump timer")
    assert kinds(index) == []
    reverie("sleep", "start")
    assert run(index).reason == "Not started: a sleep is active."
    reverie("sleep", "done", "Nothing new")
    session("c", "Rewired the pump timer")
    assert [(it.kind, it.title) for it in run(index).new] == [("pattern", "pump timer")]


def test_it_gives_way_to_a_pause_and_to_an_agent(root, notes, index, reverie):
    reverie("dream", "pause")
    assert "paused" in reverie("dream", "run").stdout
    reverie("dream", "resume")

    def an_agent_starts():
        hook(root, "stop", session_id="s", last_assistant_message="Hello")
        time.sleep(0.11)
        return True

    assert "an agent session is active" in run(index, is_wanted=an_agent_starts).reason
    assert run(index).run_id is None
    hook(root, "session-end", session_id="s")
    assert kinds(index) == ["merge"]
    log = json.loads(reverie("dream", "log", "--json").stdout)
    assert [it["event"] for it in log[-3:]] == ["started", "consolidation", "completed"]
    assert log[-3]["reason"].startswith("Resumed")
    assert len({it["run_id"] for it in log}) == 2


def test_planted_duplicates_are_found_by_runs_that_have_no_time_at_all(tmp_path):
    planted = plant(make_vault(tmp_path / "big", 0, 150) / "knowledge", 12)
    index, found = open_index(open_vault(tmp_path / "big")), []
    for _ in range(150):
        outcome = run(index, seconds=1e-9)
        found += map(vars, outcome.new)
        if outcome.finished:
            break
    assert outcome.finished
    assert merged_pairs(found) == planted


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"marge": {}}, "the rules are"),
        ({"merge": {"similarity": 2}}, "dream_rules.merge.similarity"),
        ({"decay": {"days": 2}}, "dream_rules.decay.days"),
    ],
)
def test_a_wrong_rule_is_named(root, reverie, rules, cause):
    configure(root, dream_rules=rules)
    assert cause in reverie("dream", "run", fails=True).stderr


@pytest.mark.parametrize("options", [{"enabled": False}, {"exclude": ["_reverie/knowledge"]}])
def test_the_config_steers_a_rule(root, notes, index, options):
    configure(root, dream_rules={"merge": options})
    assert kinds(index) == []


@pytest.mark.parametrize(
    "forms", ["deploy deploys deployment", "flag flagged", "notify notified", "cache caching"]
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(set(stems(forms).split())) == 1


def test_a_retelling_is_found_though_its_rarest_words_are_another_notes():
    def words(letter, count):
        return " ".join(f"{letter}{number}" for number in range(count))

    notes = {
        "original": words("a", 90),
        "retold": f"{words('a', 90)} {words('b', 40)}",
        "stranger": f"{words('b', 40)} {words('c', 200)}",
        "glossary": f"{words('a', 90)} {words('d', 400)}",
    }
    assert Likeness(notes, []).near("retold", 0.5) == ["original"]


@pytest.mark.parametrize(("second", "merges"), [(RETOLD, ["merge"]), (COMPOST, [])])
def test_a_heading_sets_notes_apart_only_if_nothing_else_does(notes, index, second, merges):
    (notes / "compost.md").write_text(f"---\nname: Orchard bins\n---\n# Orchard bins\n\n{COMPOST}")
    (notes / "heap.md").write_text(f"---\nname: Meadow pile\n---\n# Meadow pile\n\n{second}")
    assert kinds(index) == merges


@pytest.mark.parametrize(("size", "found"), [(200_000, ["merge"]), (200_001, [])])
def test_a_note_over_200_000_characters_is_left_alone(notes, index, size, found):
    (notes / "heap.md").write_text(RETOLD.ljust(size, "\n"))
    assert kinds(index) == found
