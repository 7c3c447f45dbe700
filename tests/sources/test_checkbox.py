import pyromark
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reverie.errors import FormatError, ReverieError
from reverie.formats.sources.outline import outline
from reverie.formats.sources.recurrence import next_by_words
from reverie.formats.sources.task_line import TaskLine
from reverie.tasks.edit import add_log, delete_many, set_many
from tests.support.vaults import day, write

PLUGIN = "obsidian-tasks-plugin"
HENS = "- [ ] Feed the hens 📅 2027-03-12\n"
WEEK = f"## Mon\n{HENS}## Tue\n{HENS}"


@pytest.mark.parametrize(
    "line",
    [
        "- [ ] Pay rent #home ⏫ 🔁 every month 🛫 2026-02-20 📅 2026-03-01 ^rent",
        "> 1. [ ] #home Pay rent ⏫\ufe0f ⌛ 2026-02-20 🗓\ufe0f 2026-03-01  ",
        "- [ ] Pay rent #home ⏫ 🛫 2026-02-20 📅 2026-03-01".replace(" ", "\u00a0"),
        "* [ ] Pay rent 📅2026-3-1 ⏳ 2026/02/20 ⏫ #home",
        "+ [ ] Pay rent #home  [priority:: high]  [start:: 2026-02-20]  (due:: [[2026-03-01]])",
        "- [ ] Pay [Due::2026-03-01] rent [priority:: High], [scheduled:: 2026-02-20] #home",
    ],
)
def test_every_spelling_of_a_line_reads_the_same(folder, line):
    folder.put("a.md", f"\ufeff---\r\nx: 1\r\n---\r\n{line}\r\n")
    assert folder.listed("title", "priority", "tags", "start", "due", "line", "source") == [
        ("Pay rent", "high", ("home",), "2026-02-20", "2026-03-01", 4, "checkbox")
    ]


def test_fields_end_at_the_first_word_from_the_right(folder):
    folder.put("a.md", "- [ ] Ask 📅 2026-03-01 about `#x` [[a#b]] #c now 🔽\n")
    assert folder.listed("title", "due", "tags", "priority") == [
        ("Ask 📅 2026-03-01 about `#x` [[a#b]] #c now", None, ("c",), "low")
    ]


HIDDEN = """\
```md
- [ ] no
~~~
- [ ] no
```
- [ ] one `%%` and `<!--`
  ~~~
  - [ ] no
  ~~~
\t- [x] two

%%
- [ ] no
%%
<!-- - [ ] no
- [ ] no -->
$$
- [ ] no
$$
Text

    - [ ] no

> [!todo]
> - [/] three
> ```
> - [ ] no

- [-] four
- [ ]
- [1](link) no
- [ ]no
- plain
    - [?] five at 100%%
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_code_and_comments_hold_no_tasks(folder, newline):
    folder.put("a.md", HIDDEN.replace("\n", newline))
    assert folder.listed("line", "status") == [
        (6, "todo"), (10, "completed"), (25, "in_progress"), (29, "cancelled"), (34, "todo"),
    ]  # fmt: skip
    assert folder.listed("parent") == [None, folder.listed("id")[0], None, None, None]


def test_templates_the_home_and_checklists_give_no_cards(folder):
    folder.put(".obsidian/templates.json", {"folder": "Vorlagen/"})
    folder.put(".obsidian/daily-notes.json", {"template": "Day"})
    folder.put("_reverie/overrides/config.json", {"notes": [""]})
    for path in ("Vorlagen/a.md", "Day.md", "x/Templates/a.md", "_reverie/core/a.md", "Days.md"):
        folder.put(path, "- [ ] Step\n")
    folder.put("Vorlagen/task.md", "---\ntags: [task]\ndue: {{date}}\n---\n")
    folder.put("Typed.md", "---\ntype: task\n---\n- [ ] Step\n")
    assert folder.listed("path", "source") == [("Days.md", "checkbox"), ("Typed.md", "note")]
    assert folder.index.problems == []


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("Pay ^id", {"due": "2027-01-02"}, "Pay 📅 2027-01-02 ^id"),
        ("Pay 📅 2027-01-02 ^id", {"priority": "critical"}, "Pay 🔺 📅 2027-01-02 ^id"),
        ("Pay ⏬ 📆 2027-01-02", {"due": "2027-01-03"}, "Pay ⏬ 📆 2027-01-03"),
        ("Pay ⏳ 2027-01-02", {"start": "2027-01-01"}, "Pay ⏳ 2027-01-01"),
        ("Pay #a 🔼 ", {"tags": "a,b"}, "Pay #a #b 🔼 "),
        ("#a Pay #b", {"tags": "c,b"}, "#c Pay #b"),
        ("#a Pay  🔼", {"title": "Owe [[Bo]]"}, "#a Owe [[Bo]]  🔼"),
        (
            "Pay  [due:: 2027-01-02]",
            {"priority": "low"},
            "Pay  [priority:: low]  [due:: 2027-01-02]",
        ),
    ],
)
def test_an_edit_changes_one_span_and_back(folder, before, changes, after):
    folder.put("a.md", f"\ufeff# A\r\n- [ ] {before}")
    (task,) = folder.index.tasks
    key = folder.set(task.key, changes)
    assert folder.text("a.md") == f"\ufeff# A\r\n- [ ] {after}"
    old = {field: getattr(task, field) for field in changes}
    folder.set(key, {field: list(it) if field == "tags" else it for field, it in old.items()})
    assert folder.text("a.md") == f"\ufeff# A\r\n- [ ] {before}"


PARTS = ["#a", "word", "[[b|c]]", "🔁 every day", "✅ 2020-01-01", "🆔 x1", "[start:: 2020-01-01]"]


@given(st.lists(st.sampled_from(PARTS), unique=True), st.sampled_from(["", " ", " ^b", " ^b "]))
def test_adding_and_removing_restores_any_line(parts, ending):
    line = TaskLine(" ".join(["- [ ] Do", *parts]) + ending)
    for name, value in (("due", "2027-01-01"), ("priority", "high")):
        changed = line.with_field(name, value)
        assert (changed.get(name), changed.title) == (value, line.title)
        assert changed.fields.keys() == {name, *line.fields}
        assert changed.with_field(name, None).text == line.text
    assert line.with_tags([*line.tags, "new"]).with_tags(line.tags).text == line.text


def test_what_a_line_cannot_hold_is_refused_by_name(folder):
    folder.put("a.md", "- [ ] Pay\n")
    for changes, cause in [
        (
            {"due": "2027-01-01", "urgency": "high"},
            "urgency on “Pay”: Checkbox tasks have no place",
        ),
        ({"status": "in_review"}, "only todo, in_progress, completed, cancelled"),
        ({"tags": "two words"}, "cannot be a #tag"),
        ({"title": "a %% b"}, "opens a comment"),
    ]:
        with pytest.raises(ReverieError, match=cause):
            folder.set("Pay", changes)
    with pytest.raises(ReverieError, match="no place for a log"):
        add_log(folder.index, "Pay", "x")
    assert folder.text("a.md") == "- [ ] Pay\n"


def test_a_plain_checklist_gets_no_date_until_the_plugin_is_there(folder):
    folder.put("a.md", "- [ ] Pay\n")
    folder.set("Pay", status="completed")
    assert folder.text("a.md") == "- [x] Pay\n"
    folder.put(f".obsidian/plugins/{PLUGIN}/manifest.json", {"id": PLUGIN})
    folder.set("Pay", status="cancelled")
    assert folder.text("a.md") == f"- [-] Pay ❌ {day(0)}\n"
    folder.set("Pay", status="todo")
    assert folder.text("a.md") == "- [ ] Pay\n"


def test_the_plugins_settings_are_followed(folder):
    folder.put("a.md", "- [ ] Not one\n- [R] #task Read\n- [h] #task Hold\n- [p] #task Pro\n")
    custom = [
        {"symbol": "R", "name": "In review", "type": "IN_PROGRESS"},
        {"symbol": "h", "name": "Held", "type": "ON_HOLD"},
        {"symbol": "p", "name": "Pro", "type": "NON_TASK"},
    ]
    settings = {"globalFilter": "#task", "taskFormat": "dataview", "setDoneDate": False}
    folder.plugin(PLUGIN, settings | {"statusSettings": {"customStatuses": custom}})
    assert folder.listed("title", "status", "tags") == [
        ("Read", "in_review", ()),
        ("Hold", "on_hold", ()),
    ]
    folder.set("Read", status="completed", tags="a", due="2027-01-01")
    folder.set("Hold", status="in_review")
    assert folder.text("a.md").split("\n")[1:3] == [
        "- [x] #task Read #a  [due:: 2027-01-01]",
        "- [R] #task Hold",
    ]


def test_broken_settings_are_named_and_stop_edits(folder):
    folder.put("a.md", "- [ ] Pay\n")
    folder.plugin(PLUGIN, '{"globalFilter": ')
    assert [it.path for it in folder.index.problems] == [f".obsidian/plugins/{PLUGIN}/data.json"]
    with pytest.raises(ReverieError, match="its JSON is broken"):
        folder.set("Pay", status="completed")


def test_an_impossible_or_ambiguous_date_is_a_problem(folder):
    folder.put("a.md", "- [ ] A 📅 2027-02-30\n- [ ] B 📅 01/02/2027\n")
    assert folder.listed("title", "due") == [("A", None), ("B", None)]
    assert [problem.line for problem in folder.index.problems] == [1, 2]


@pytest.mark.parametrize("inserted", ["", "Two new\nlines\n", "- [ ] Other\n- [ ] lines\n"])
def test_the_right_one_of_two_identical_lines_is_ticked(folder, inserted):
    folder.put("Week.md", WEEK)
    _, second = folder.listed("key")
    write(folder.root / "Week.md", inserted + WEEK)
    folder.set(second, status="completed")
    ticked = f"- [x] Feed the hens 📅 2027-03-12 ✅ {day(0)}\n"
    assert folder.text("Week.md") == f"{inserted}## Mon\n{HENS}## Tue\n{ticked}"


@pytest.mark.parametrize("now", [WEEK + HENS, f"## Mon\n{HENS}## Tue\n"])
def test_when_a_twin_comes_or_goes_the_edit_is_refused(folder, now):
    folder.put("Week.md", WEEK)
    _, second = folder.listed("key")
    write(folder.root / "Week.md", now)
    with pytest.raises(ReverieError, match="no longer there as it was listed"):
        folder.set(second, status="completed")
    assert folder.text("Week.md") == now


def test_a_bulk_edit_follows_twins_while_copies_are_inserted(folder):
    line = "- [ ] Feed 🔁 every day 📅 2027-03-12\n"
    folder.put("a.md", line * 3)
    first, _, third = folder.listed("key")
    keys = set_many(folder.index, {it: {"status": "completed"} for it in (first, third)}).result
    pair = line.replace("12", "13") + f"- [x] Feed 🔁 every day 📅 2027-03-12 ✅ {day(0)}\n"
    assert folder.text("a.md") == pair + line + pair
    assert [folder.task(key).line for key in keys] == [2, 5]


def test_the_next_copy_keeps_distances_and_drops_ids(folder):
    rest = "🔁 every month 🛫 2027-01-29 📅 2027-01-31"
    folder.put("a.md", f"- [ ] Rent 🆔 r {rest} ^b\n  - Note\n")
    folder.plugin(PLUGIN, {"recurrenceOnNextLine": True})
    folder.set("r", status="completed")
    assert folder.text("a.md") == (
        f"- [x] Rent 🆔 r {rest} ✅ {day(0)} ^b\n  - Note\n"
        "- [ ] Rent 🔁 every month 🛫 2027-02-26 📅 2027-02-28\n"
    )


def test_when_done_counts_from_today_and_delete_leaves_only_the_copy(folder):
    folder.put("a.md", "- [ ] Mow 🔁 every 3 days when done 🏁 delete 📅 2020-01-01\n")
    folder.set("Mow", status="completed")
    assert folder.text("a.md") == f"- [ ] Mow 🔁 every 3 days when done 🏁 delete 📅 {day(3)}\n"


@pytest.mark.parametrize(
    ("rule", "following"),
    [
        ("every 2 weeks", "2027-02-14"),
        ("every other day", "2027-02-02"),
        ("Every Year", "2028-01-31"),
        ("every weekday", "2027-02-01"),
        ("every Tuesday, Friday", "2027-02-02"),
        ("every 3 weeks on Friday", "2027-02-19"),
        ("every month on the last", "2027-02-28"),
        ("every month on the 31st", "2027-03-31"),
        ("every month on the 1st and 15th", "2027-02-01"),
        ("every month on the 2nd last Friday", "2027-02-19"),
        ("every 6 months on the 2nd Wednesday", "2027-07-14"),
        ("every April and December on the 24th", "2027-04-24"),
    ],
)
def test_recurrence_from_sunday_the_last_of_january(rule, following):
    assert next_by_words(rule, "2027-01-31") == following


@pytest.mark.parametrize("rule", ["every", "every 0 days", "every full moon", "every 9999 years"])
def test_a_rule_that_cannot_be_followed_is_refused(rule):
    with pytest.raises(FormatError, match="cannot tell when"):
        next_by_words(rule, "2027-01-31")


def test_a_line_moves_with_its_children_but_only_within_its_list(folder):
    folder.put("a.md", "- [ ] A\n  - [ ] A1\n- [ ] B\n# Later\n- [ ] C")
    assert folder.drop("A", after="B", before="C").result.notice is None
    assert "stays with its list" in folder.drop("C", before="B").result.notice
    assert folder.text("a.md") == "- [ ] B\n- [ ] A\n  - [ ] A1\n# Later\n- [ ] C"


def test_deleted_lines_go_to_the_trash_and_the_note_stays(folder):
    folder.put("a.md", "- [ ] A\n  - [ ] A1\n- [ ] B\n- [ ] C\n")
    (trashed,) = delete_many(folder.index, ["A", "A1", "a.md:4"]).result
    assert folder.text("a.md") == "- [ ] B\n"
    assert folder.text(trashed) == "- [ ] A\n  - [ ] A1\n- [ ] C\n"


BLOCKS = ["- [ ] a", "- [x] b\n  - [ ] c", "> - [ ] d", "1. [ ] e\n\n   more", "Text", "# H", "***"]
BLOCKS += ["```\n- [ ] no\n```", "<!--\n- [ ] no\n-->", "Text\n\n    - [ ] no", "> ```\n> - [ ] no"]


@given(st.lists(st.sampled_from(BLOCKS), max_size=8))
def test_the_outline_agrees_with_a_markdown_parser(blocks):
    text = "\n\n".join(blocks)
    html = pyromark.html(text, options=pyromark.Options.ENABLE_TASKLISTS)
    assert sum(len(section.items) for section in outline(text)) == html.count('type="checkbox"')
