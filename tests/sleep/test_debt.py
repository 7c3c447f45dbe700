import json
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reverie.sleep import advice, bookmarks, scale, sessions, transcript
from reverie.sleep.records import timestamp
from reverie.sleep.state import read_state
from reverie.sleep.tally import advanced, new_tally
from tests.support.hooks import hook
from tests.support.processes import git
from tests.support.sessions import Session, edits, jsonl, prompt, reads, reply, tool
from tests.support.vaults import read, read_json, snapshot, write

NEVER = float("inf")


def counts(session):
    found = read_state(session.vault).session(session.id)
    return found["change_count"], found["tool_count"], found["score"]


def test_the_score_is_the_larger_of_two():
    assert [scale.score(n, 0) for n in (0, 1, 3, 4, 8, 9, 99)] == [0, 1, 1, 2, 2, 3, 3]
    assert [scale.score(0, n) for n in (0, 1, 15, 16, 40, 41)] == [0, 1, 1, 2, 2, 3]
    assert (scale.score(4, 4), scale.score(1, 41)) == (2, 3)


def test_each_stop_replaces_the_score_and_sub_agents_count(root):
    session = Session(root).add(prompt("Hello"), reply("Hi")).stop()
    assert counts(session) == (0, 0, 0)
    assert counts(session.add(edits(3), tool("Edit", failed=True)).stop()) == (3, 4, 1)
    assert counts(session.add(edits(1), reads(2), agent="Explore").stop()) == (4, 7, 2)
    assert counts(session.add(edits(9), agent="sleep-state").stop()) == (4, 7, 2)
    state = read_state(session.vault)
    assert (state.debt, state.sessions_since_sleep) == (2, 1)


def test_reading_goes_on_where_it_ended_unless_the_file_was_replaced(root):
    session = Session(root).add(reads(5), tool("Glob"), reads(5)).stop()
    session.file.write_bytes(session.file.read_bytes().replace(b"Glob", b"Edit"))
    assert counts(session.add(edits(1)).stop()) == (1, 12, 1)
    session.file.write_bytes(jsonl(edits(4)))
    assert counts(session.stop()) == (4, 4, 2)


@given(st.lists(st.integers(0, 4000), max_size=6))
def test_the_count_is_the_same_wherever_writing_pauses(tmp_path, cuts):
    whole = jsonl(prompt("é" * 30), edits(4), tool("Write", failed=True), reads(2))
    file = tmp_path / "cut.jsonl"
    tally = new_tally(str(file))
    for cut in [*sorted(cuts), len(whole)]:
        file.write_bytes(whole[:cut])
        tally = advanced(tally, NEVER)
    assert (tally["changes"], tally["tools"], tally["prompts"]) == (4, 7, 1)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: text.rstrip(),
        lambda text: text.replace(b"\n", b'\n\n[1]\n{"type": "user", "message": 3}\n"user" \xff\n'),
    ],
)
def test_line_ends_a_bom_and_stray_rows_change_nothing(root, saved):
    session = Session(root).add()
    session.file.write_bytes(saved(jsonl(edits(4))))
    assert counts(session.stop()) == (4, 4, 2)


@given(st.text('\\"a\n', max_size=300), st.integers(20, 90))
def test_a_row_too_long_to_hold_keeps_its_structure(tmp_path, monkeypatch, text, longest):
    monkeypatch.setattr(transcript, "_LONGEST_ROW", longest + 60)
    monkeypatch.setattr(transcript, "_LONGEST_STRING", 40)
    (file := tmp_path / "long.jsonl").write_bytes(jsonl(tool("Write", text, content=text)))
    tally = advanced(new_tally(str(file)), NEVER)
    assert (tally["changes"], tally["tools"]) == (1, 1)


def test_a_transcript_of_200_megabytes_is_scored_in_little_memory(root):
    session = Session(root).add(tool("Write", file_path="big", content="x" * 60_000_000))
    for _ in range(140):
        session.add(tool("Read", "y" * 1_000_000))
    session.add(edits(3))
    tracemalloc.start()
    tally = advanced(new_tally(str(session.file)), NEVER)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    session.file.unlink()
    assert tally["offsets"][session.file.name] > 200_000_000
    assert (tally["changes"], tally["tools"]) == (4, 144)
    assert peak < 25_000_000


def test_a_session_with_no_stop_is_caught_up_at_the_next_start(root):
    killed = Session(root).start().add(prompt("Fix the gate"), edits(9))
    Session(root, "two").start()
    assert counts(killed) == (9, 9, 3)
    assert [s["first_prompt"] for s in read_state(killed.vault).sessions] == ["Fix the gate"]


def test_a_fork_owes_only_for_its_own_work(root):
    copied = [row | {"timestamp": timestamp(60)} for row in edits(9)]
    assert counts(Session(root).add(copied).start("fork").add(edits(1)).stop()) == (1, 1, 1)


def test_the_other_scale_is_rescored_and_unknown_keys_stay(root, state):
    theirs = [
        {"session_id": "a", "change_count": 5, "tool_count": 9, "score": 8, "scoring_version": 2},
        {"session_id": "b", "change_count": 0, "tool_count": 50, "score": 9, "novel_tokens": 7},
    ]
    write(state / ".sleep.json", {"debt": 17, "sessions": theirs, "recall_mode": "raw"})
    Session(root).add(edits(1)).stop()
    saved = read_json(state / ".sleep.json")
    assert ([s["score"] for s in saved["sessions"]], saved["debt"]) == ([1, 2, 3], 6)
    assert (saved["recall_mode"], saved["sessions"][2]["novel_tokens"]) == ("raw", 7)


@pytest.mark.parametrize(
    ("debts", "words"),
    [
        ((0, 3), None),
        ((4, 6), "(Drowsy). Mention sleep at a natural break"),
        ((7, 9), "(Sleepy). Suggest sleep"),
        ((10, 40), "(Must Sleep). Strongly recommend sleep now, unless the user's work is urgent"),
    ],
)
def test_levels(index, state, debts, words):
    for debt in debts:
        owed = [{"session_id": str(n), "score": 1} for n in range(debt)]
        write(state / ".sleep.json", {"sessions": owed})
        expected = [f"Sleep debt {debt} {words}" in it for it in advice.prompt_lines(index, {})]
        assert expected == [True] * bool(words)


def test_a_critical_bookmark_or_the_rhythm_advises_sleep(index, root):
    for name in "abc":
        assert advice.prompt_lines(index, {}) == []
        Session(root, name).add(prompt("Hi")).stop()
    assert "3 sessions since the last sleep" in advice.prompt_lines(index, {})[0]
    write(root / "_reverie/overrides/config.json", {"sleep_rhythm": 4})
    index.refresh()
    assert advice.prompt_lines(index, {}) == []
    bookmarks.add_bookmark(index.vault, "The gate is rotten", 3)
    assert "1 critical bookmark waiting. Suggest" in advice.prompt_lines(index, {})[0]


def test_24_stops_and_24_bookmarks_at_once_all_survive(root, reverie):
    stopping = [Session(root, f"s{n}").add(edits(1)) for n in range(24)]
    with ThreadPoolExecutor(48) as pool:
        jobs = [pool.submit(hook, root, "stop", **it.payload) for it in stopping]
        jobs += [pool.submit(reverie, "bookmark", "add", f"Mark {n}") for n in range(24)]
    assert [job.exception() for job in jobs] == [None] * 48
    status = json.loads(reverie("sleep", "status", "--json").stdout)
    assert (status["debt"], len(status["sessions"]), len(status["bookmarks"])) == (24, 24, 24)


@pytest.mark.parametrize("broken", ['{\n"sessions": [{"sess', '{\n"bookmarks": "none"}'])
def test_a_corrupt_state_is_kept_and_reported(root, state, index, reverie, broken):
    file = write(state / ".sleep.json", broken)
    session = Session(root).add(edits(4))
    hook(root, "stop", **session.payload)
    for command in (["sleep", "status"], ["sleep", "start"], ["bookmark", "add", "x"]):
        assert "_reverie/state/.sleep.json, line 2" in reverie(*command, fails=True).stderr
    assert "not being recorded" in advice.snapshot_lines(index, read_state(index.vault))[0]
    assert read(file) == broken
    assert read(root / reverie("sleep", "repair").stdout.split()[-1]) == broken
    assert counts(session.stop()) == (4, 4, 2)


def test_hooks_leave_a_folder_with_no_home_alone(tmp_path):
    session = Session(write(tmp_path / "plain/a.md", "A").parent).add(edits(1))
    for event in ("stop", "session-end", "pre-compact"):
        hook(session.vault.root, event, **session.payload)
    assert list(snapshot(session.vault.root)) == ["a.md"]


def test_a_session_is_active_from_its_start_to_its_end_and_compactions_are_logged(root):
    session = Session(root).start().add(edits(4))
    hook(root, "pre-compact", **session.payload, trigger="auto")
    [logged] = read_state(session.vault).compactions
    assert (logged["trigger"], logged["debt_at_compaction"]) == ("auto", 2)
    assert sessions.activity(session.vault) == "an agent session"
    hook(root, "session-end", **session.add(edits(5)).payload)
    assert (sessions.activity(session.vault), counts(session)) == (None, (9, 9, 3))


def test_a_state_that_git_tracks_holds_no_conversation(root, state):
    write(state / ".sleep.json", {})
    git(root, "init")
    git(root, "add", ".")
    Session(root).add(prompt("Private words"), edits(1)).stop("Private answer")
    assert "Private" not in read(state / ".sleep.json")
    assert read_json(state / ".sleep.json")["debt"] == 1
