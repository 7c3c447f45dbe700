import json
import random
import re
import sqlite3
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reverie.index.cache import cache_file
from reverie.index.index import open_index
from reverie.snapshot import status_commands
from reverie.snapshot.build import build_snapshot
from reverie.snapshot.rules_file import as_rule
from reverie.snapshot.sections import Section, fitted, size_of
from reverie.vault.location import open_vault
from tests.support.agents import working_in
from tests.support.hooks import RULES, hook
from tests.support.processes import git, until
from tests.support.vaults import day, read, snapshot, task_text, write


def built(root):
    index = open_index(open_vault(root))
    try:
        return build_snapshot(index)
    finally:
        index.close()


def layer(root, name):
    return dict(built(root).layers)[name]


def configure(root, **config):
    write(root / "_reverie/overrides/config.json", config)


def note(root, name, text):
    return write(root / f"_reverie/knowledge/{name}.md", text)


def test_a_hint_leaves_no_gap(root):
    write(root / "_reverie/core/0.soul.md", "## A\n\n<!-- Hint. -->\n\nb\n<!-- Hint. -->\n\nc\n")
    assert "## A\n\nb\n\nc" in layer(root, "core")


def test_the_core_is_whole_without_properties_or_hints(root):
    soul = "\ufeff---\r\nname: x\r\n---\r\n## Rules\r\n<!-- A hint. -->\r\nNo peat.\r\n```\r\n<!-- code -->\r\n```\r\n"
    write(root / "_reverie/core/0.soul.md", soul)
    write(root / "_reverie/core/4.tech_stack.md", "---\nsummary: Spades\n---\nNot in full.")
    write(root / "_reverie/people/ada.md", "Ada likes mornings.")
    write(root / "_reverie/people/bo.md", "Bo likes evenings.")
    core = layer(root, "core")
    assert "(`_reverie/core/0.soul.md`)\n## Rules\nNo peat.\n```\n<!-- code -->\n```" in core
    assert "Ada likes mornings." in core
    assert not re.search("Bo likes|Not in full|name: x", core)
    assert "`_reverie/core/4.tech_stack.md`: Spades" in layer(root, "manifest")


def test_overdue_tasks_and_mine_come_first(root, state):
    write(state / "a.md", task_text("Theirs", priority="critical", assignee="bo"))
    pulse = layer(root, "pulse")
    titles = re.findall(r"(?m)^- ([\w ]+) \(", pulse)
    assert titles == ["Mend the fence", "Paint the gate", "Theirs", "Sort seeds"]
    assert (
        f"(in_progress, critical, OVERDUE since {day(-2)}, Ada Wren & Bo Finch) "
        "`_reverie/state/mend-the-fence.md`"
    ) in pulse
    assert "v2: 0 of 2 tasks done." in pulse


def test_a_saved_view_chooses_the_tasks(root):
    configure(root, context_view="sprint")
    assert "Tasks in “Sprint”" in layer(root, "pulse")
    assert "Sort seeds" not in layer(root, "pulse")
    configure(root, context_view="Gone")
    assert "No view is named “Gone”" in layer(root, "pulse")
    assert "Sort seeds" in layer(root, "pulse")


def test_the_pulse_has_git_the_changelog_the_journal_and_open_loops(root):
    entry = {"date": day(-1), "type": "fix", "scope": "pond", "description": "Stopped the leak"}
    write(root / "_reverie/core/CHANGELOG.json", [entry])
    journal = "Dug the bed.\n\n- [x] Rake\n- [ ] Order mulch\n- Rain\n\n## Open loops\n- Ask Bo\n"
    note(root, f"journal/{day(-1)}", journal)
    note(root, f"journal/{day(-90)}", "Long ago.\n\n- [ ] Stale\n")
    git(root, "init")
    git(root, "add", ".")
    git(root, "commit", "-m", "Lay out the garden")
    write(root / "plan.txt", "")
    pulse = layer(root, "pulse")
    assert "Branch main; 1 uncommitted:\n- ?? plan.txt" in pulse
    assert "A. Wren: Lay out the garden" in pulse
    assert f"{day(-1)} fix(pond): Stopped the leak" in pulse
    assert f"{day(-1)}: Dug the bed. `_reverie/knowledge/journal/{day(-1)}.md`" in pulse
    assert loops(root) == ["Order mulch", "Ask Bo"]
    assert "Long ago" not in pulse


def test_daily_notes_follow_obsidians_format(root):
    write(root / ".obsidian/daily-notes.json", {"folder": "Log/", "format": "YYYY/[Day] D.M"})
    year, month, number = map(int, day(0).split("-"))
    write(root / f"Log/{year}/Day {number}.{month}.md", "Frost at dawn.")
    assert f"{day(0)}: Frost at dawn." in layer(root, "pulse")


def test_changes_in_the_app_are_net(root, http):
    for task, status in (
        ("task_gate", "in_review"),
        ("task_seeds", "in_progress"),
        ("task_gate", "todo"),
        ("task_seeds", "in_review"),
    ):
        request = {"task": task, "changes": {"status": status}}
        http.post("api/tasks/set", json=request).raise_for_status()
    net = r"in the app\n- task “Sort seeds”: status todo → in_review.*sort-seeds.md`\n\n"
    until(lambda: re.search(net, layer(root, "pulse")))


def test_pinned_notes_are_whole_warm_ones_begin_and_the_rest_are_a_line(root, state):
    note(root, "pinned", "---\npinned: true\n---\nFirst.\n\nPinned to the end.")
    for name in ("linked", "seen", "cold"):
        note(root, name, f"---\ndescription: On {name}\n---\nLead of {name}.\n\nTail of {name}.")
    note(root, "tagged", "---\ntags: outdoor\n---\nLead of tagged.")
    write(state / "dig.md", task_text("Dig", "See [[linked]]."))
    seen = {"file_path": "_reverie/knowledge/seen.md"}
    hook(root, "post-tool-use", tool_name="Read", tool_input=seen)
    text = built(root).text
    assert "Pinned to the end." in text
    assert re.findall(r"Lead of (\w+)", text) == ["seen", "linked", "tagged"]
    assert "`_reverie/knowledge/cold.md`: On cold" in text
    assert "Tail of" not in text


@pytest.mark.parametrize("folders", [1, 12, 300])
def test_the_pulse_and_manifest_stay_small_in_a_large_vault(root, state, folders):
    for number in range(300):
        note(root, f"bed-{number % folders}/note-{number}", f"On planting {'菜' * 200}")
        write(state / f"task-{number}.md", task_text(f"Weed row {number}", description="x" * 99))
    configure(root, context_budget=8000)
    layers = dict(built(root).layers)
    assert size_of(layers["pulse"]) < 2000
    assert "Mend the fence" in layers["pulse"]
    listed = len(re.findall(r"(?m)^- .*`_reverie/state/", layers["pulse"]))
    assert f"and {303 - listed} more: `reverie tasks list`" in layers["pulse"]
    assert 1500 < size_of(layers["manifest"]) <= 3000
    assert re.search(r"/`: (300|25) notes", layers["manifest"])


lines = st.lists(st.text(min_size=1, max_size=80), max_size=20)
sections = st.builds(
    Section, st.just("Title"), lines, st.integers(1, 12), st.just("x"), st.integers(0, 5000), lines
)


@settings(max_examples=60)
@given(st.lists(sections, max_size=6), st.integers(150, 3000))
def test_a_fitted_pulse_fits_and_says_if_anything_went(parts, room):
    text, whole = fitted(parts, room), fitted(parts, 10**9)
    assert size_of(text) <= room
    assert text == whole or re.search("Left out to fit|… and [0-9,]+ more", text)


@given(st.text("`~@ \na"))
def test_no_text_can_close_the_rules_code_block(text):
    *_, opening, rest = as_rule(f"{text}\n").split("\n", 3)
    fence = opening.removesuffix("markdown")
    assert rest == f"{text}\n{fence}\n"
    assert fence not in text


def test_past_the_cap_it_warns_and_still_builds(root, reverie):
    write(root / "_reverie/core/2.memory.md", "A decision.\n" * 12_000 + "The last one.")
    result = reverie("snapshot")
    assert "The last one." in result.stdout
    assert "over its cap of 100.0 KB" in result.stderr
    configure(root, context_cap=200_000)
    assert reverie("snapshot").stderr == ""


def test_it_has_a_hard_limit_and_says_where_it_cut(root):
    note(root, "huge", "---\npinned: true\n---\n" + "word " * 200_000)
    note(root, "small", "---\npinned: true\n---\nStill here.")
    text = built(root).text
    assert "no room for 1 pinned note, such as `_reverie/knowledge/huge.md`" in text
    assert "Still here." in text
    write(root / "_reverie/core/0.soul.md", "é" * 2_500_000)
    text = built(root).text
    assert "[Cut here: the snapshot is full. The file has 5,000.0 KB.]" in text
    assert size_of(text) < 520_000


def test_the_same_files_give_the_same_text_and_nothing_is_written(root, reverie, monkeypatch, user):
    before, first = snapshot(root), reverie("snapshot").stdout
    assert reverie("snapshot").stdout == first
    monkeypatch.setenv("XDG_CACHE_HOME", str(user / "another"))
    assert reverie("snapshot").stdout == first
    assert snapshot(root) == before
    hook(root, "session-start")
    assert first in read(root / RULES)


def test_after_any_changes_it_equals_a_fresh_build(root, state):
    rng, seen = random.Random(3), set()
    for _ in range(40):
        name, tags = f"n{rng.randrange(6)}", rng.sample(["soil", "seed", "frost"], 2)
        file, text = rng.choice(
            [
                (state / f"{name}.md", task_text(name, status="in_progress", tags=tags)),
                (state / f"{name}.md", task_text(name, due_date=day(-1)) + "[[n1]]"),
                (root / f"_reverie/knowledge/{name}.md", f"---\ntags: {tags}\n---\nOn {name}."),
                (root / f"_reverie/knowledge/deep/{name}.md", "---\npinned: true\n---\nKept."),
                (root / f"_reverie/journal/{name}.md", f"---\ndate: {day(-2)}\n---\n- [ ] Dig"),
                (root / f"_reverie/knowledge/{name}.md", '---\nname: "open\n---\n'),
            ]
        )
        write(file, text)
        if rng.random() < 0.25:
            file.unlink()
        seen.add(kept := built(root).text)
        if rng.random() < 0.3:
            cache_file(open_vault(root)).unlink()
            assert built(root).text == kept
    assert len(seen) > 20


def test_damage_within_the_catalog_costs_only_time(root):
    note(root, "hedge", "Hawthorn.")
    expected = built(root).text
    db = sqlite3.connect(cache_file(open_vault(root)))
    with db:
        assert db.execute("UPDATE wholes SET packed = substr(packed, 9)").rowcount
        db.execute("DELETE FROM blobs WHERE name LIKE 'remembered:%'")
    db.close()
    assert built(root).text == expected


def test_an_unreadable_file_is_named(root):
    (root / "_reverie/core/0.soul.md").write_bytes(b"caf\xe9")
    assert "Not loaded, because it is not UTF-8" in layer(root, "core")
    assert "_reverie/core/0.soul.md, line 1" in layer(root, "pulse")


def test_a_status_command_runs_only_once_approved_and_shows_its_age(root, reverie, monkeypatch):
    script = "open('ran', 'a').write('x'); print('3 checks pass')"
    configure(root, status_commands={"build": [sys.executable, "-c", script]})
    reverie("pulse")
    assert "has not approved" in layer(root, "pulse")
    assert not (root / "ran").exists()
    reverie("approve", "build", "--yes")
    hook(root, "session-start")
    until(lambda: "under a minute ago)\n3 checks pass" in layer(root, "pulse"), 30)
    reverie("pulse")
    assert read(root / "ran") == "x"
    later = status_commands.time.time() + 7300
    with monkeypatch.context() as patch:
        patch.setattr(status_commands.time, "time", lambda: later)
        assert "2 h ago" in layer(root, "pulse")
    configure(root, status_commands={"build": [sys.executable, "-c", f"{script} # changed"]})
    assert "has not approved" in layer(root, "pulse")


def test_the_pulse_file_is_ignored_by_git_and_kept_current_by_the_app(root, reverie, server):
    git(root, "init")
    path = reverie("pulse").stdout.strip()
    assert git(root, "check-ignore", path).strip() == path
    assert read(root / path).startswith("## Pulse")
    reverie("tasks", "create", "Net the cherries")
    until(lambda: "Net the cherries" in read(root / path), 30)


def test_json_gives_each_layers_size(reverie):
    printed = json.loads(reverie("snapshot", "--json").stdout)
    assert sum(it["bytes"] for it in printed["layers"]) == size_of(printed["text"])


def loops(root):
    section = layer(root, "pulse").partition("### Open loops\n")[2].partition("\n\n")[0]
    return re.findall(r"- (.*) `", section)


def test_a_loop_is_left_out_only_if_it_is_empty_or_listed_as_a_task(root):
    (root / ".obsidian").mkdir()
    text = "- [ ] Call Bo\n- [ ] \n- [ ]\n\n## Next steps\n- Call Bo about the shed\n- [x] \n"
    write(root / f"{day(0)}.md", text)
    assert loops(root) == ["Call Bo about the shed"]
    write(root / "Late.md", "".join(f"- [ ] Weed bed {n} 📅 {day(-1)}\n" for n in range(60)))
    assert loops(root) == ["Call Bo", "Call Bo about the shed"]


def test_the_user_is_named_as_they_spell_it(root):
    configure(root, me="Zoë O'Neil")
    assert "The user is Zoë O'Neil." in layer(root, "pulse")


def test_a_status_command_is_stopped_after_30_seconds(root, index, monkeypatch):
    command = [sys.executable, "-c", "import time; time.sleep(600)"]
    configure(root, status_commands={"build": command})
    index.refresh()
    status_commands.allow(index, command, allowed=True)
    run, limits = status_commands.programs.run, []

    def hurried(words, folder, seconds, environment):
        limits.append(seconds)
        return run(words, folder, seconds / 300, environment)

    with monkeypatch.context() as patch:
        patch.setattr(status_commands.programs, "run", hurried)
        status_commands.run_due(index)
    assert limits == [30]
    assert working_in(root) == []
    assert "it took over 30 s" in layer(root, "pulse")


def test_the_journal_goes_by_the_day_of_writing(root):
    write(root / ".obsidian/daily-notes.json", {"folder": "./Log", "format": "[Day] YYYY-MM-DD"})
    write(root / f"Log/Day {day(0)}.md", "Frost.\n\n## 🌱 **Next steps**\n- Buy fleece\n")
    write(root / "Journal/old.md", f"---\ndate: 2020-01-01\nupdated: {day(0)}\n---\nLong ago.")
    write(root / "Journal/new.md", f"---\ndate: {day(-2)}\nupdated: {day(0)}\n---\nRain.")
    pulse = layer(root, "pulse")
    assert f"{day(0)}: Frost." in pulse
    assert f"{day(-2)}: Rain." in pulse
    assert "Long ago" not in pulse
    assert loops(root) == ["Buy fleece"]


def test_the_counts_of_open_tasks_add_up(root, state):
    for number in range(6):
        write(state / f"odd-{number}.md", f"---\nstatus: stage{number}\n---\n")
    heading = re.search(r"### Open tasks \((.*)\)", layer(root, "pulse"))[1]
    assert sum(int(count.split()[0]) for count in heading.split(", ")) == 9


def test_a_task_warms_its_feature_and_tags_however_it_spells_them(root, state):
    note(root, "features/hands-free", "Wet hands.")
    note(root, "slugs", "Copper tape. #pests")
    write(state / "a.md", "---\nrelated_feature: '[[Hands-Free]]'\ntags: [Pests]\n---\n")
    assert all(text in layer(root, "notes") for text in ("Wet hands.", "Copper tape."))
