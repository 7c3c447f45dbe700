"""What must hold of each parser whatever it is fed, with a well-formed input to start from."""

import json
import re
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from reverie.errors import FormatError, ReverieError
from reverie.formats import conflict_markers, frontmatter, json_merge, json_text, markup
from reverie.formats.frontmatter_edit import set_keys
from reverie.formats.sources.draft import Draft
from reverie.formats.sources.task_line import TaskLine
from reverie.formats.text import lines
from reverie.index.parsed import Parsed
from reverie.index.readers import Reader
from reverie.sleep.tally import advanced, new_tally
from reverie.vault import location
from reverie.vault.location import Vault

READER = Reader(Vault(Path("/no/such/vault")))


def parsed(path, text):
    with suppress(FormatError):
        return READER.parse(path, text)


def properties(text):
    parsed("_reverie/state/a.md", text)
    parsed("a.md", text)
    try:
        before, edited = frontmatter.read(text), set_keys(text, {"status": "in_review"})
    except FormatError:
        return
    after = frontmatter.read(edited)
    assert frontmatter.body_start(text) == before.body_start
    assert (after.string("status"), after.body) == ("in_review", before.body)


def titles(tasks):
    """A card without words is named after whatever its line holds, which an edit changes."""
    return Counter(it.title for it in tasks if TaskLine(re.sub(r"@\S*", "", f"- {it.title}")).title)


def edits(text, before, values):
    """One task if it takes the edit, with the note's tasks after it. More would slow fuzzing."""
    for task in [before[len(text) % len(before)]] if before else ():
        draft = Draft("a.md", text)
        draft.followed[task.key] = task.line
        try:
            READER.sources.named[task.source].edit(draft, task, values, lambda *_: None)
        except ReverieError:
            continue
        after = READER.parse("a.md", draft.text).tasks
        # More may show: when a lane's first list has moved away, its second holds the cards.
        assert titles(before) <= titles(after)
        yield task, after


def task_lines(text):
    tasks = (parsed("a.md", text) or Parsed()).tasks
    for task, after in edits(text, tasks, {"due": "2031-05-06"}):
        assert [it.due for it in after if it.line == task.line] == ["2031-05-06"]
    return tasks


def kanban(text):
    text = f"---\nkanban-plugin: board\n---\n{text}"
    tasks = task_lines(text)
    for _, after in edits(text, tasks, {"status": "completed"}):
        assert any(it.status == "completed" for it in after)


def wikilinks(text):
    for link, mark in markup.links_and_tags(text, 0)[0]:
        assert 0 <= mark.start <= mark.end <= len(text)
        assert 1 <= link.line <= len(lines(text))
    markup.plain(text)
    list(markup.headings(text))


def transcript(text):
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as file:
        file.write(text.encode())
        file.flush()
        tally = advanced(new_tally(file.name), float("inf"))
        assert advanced(tally, float("inf")) == tally
        json.dumps(tally, ensure_ascii=False).encode()


def settings(text):
    for name in ("SHARED_BOARD", "PERSONAL_BOARD", "SHARED_CONFIG", "RELEASES", "CHANGELOG"):
        parsed(f"_reverie/{getattr(location, name)}", text)


def json_merging(text):
    try:
        sides = conflict_markers.split(text)
        base, ours, theirs = map(json_text.parse, (sides.base or "[]", sides.ours, sides.theirs))
    except FormatError:
        return
    merged = json_merge.merge(base, ours, theirs)[0]
    written = json_text.rewrite(sides.ours, merged).encode().decode()
    assert json.dumps(json_text.parse(written), sort_keys=True) == json.dumps(
        merged, sort_keys=True
    )


SEEDS = {
    properties: "---\nname: 'Oil: it' # why\nstatus: todo\ntags: [task, b]\ndue_date: 2027-03-04\n"
    "rice: {reach: 4, effort: 2}\nnote: |\n  two\nlist:\n  - &a x\n  - *a\n---\n## Why\n- [ ] a\n",
    task_lines: "# Week\n- [ ] Feed #task [[Hens]] ⏫ 🔁 every week 📅 2027-03-12 ^a1\n"
    "  1. [x] Rake [due:: 2027-01-02] ✅ 2027-01-01\n> * [/] Dig 🛫 2027-01-01\n```\n- [ ] no\n```\n",
    kanban: "\n## To do (3)\n\n- [ ] Dig @{2027-03-04} #a\n\tmore\n- [ ] Sow ^b\n\n## Done\n\n"
    "**Complete**\n- [x] Rake\n\n***\n\n## Archive\n\n- [x] Old\n\n%% kanban:settings\n```\n"
    '{"date-format":"YYYY-MM-DD"}\n```\n%%\n',
    wikilinks: "# Té\n[[A#b|c]] ![[d.png|9]] [e](<f g.md#h> 'i') `[[j]]` #k/l %%[[m]]%%\n"
    "| [[n\\|o]] |\n|-|\n[p]: q%20r.md\n[p] $x$ [^1]\n",
    transcript: '{"type":"user","timestamp":"2027","message":{"content":"Hi \\ud83c\\udf31"}}\n'
    '{"type":"assistant","message":{"content":[{"type":"text","text":"a"},{"type":"tool_use",'
    '"id":"1","name":"Edit","input":{"file_path":"_reverie/state/a.md"}}]}}\n'
    '{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1"}]}}\n',
    settings: '{"notes":["a"],"views":[{"id":"a","name":"A \\ud83c\\udf31","config":{"filters":'
    '{"status":{"inc":["todo"]},"minRice":1}}}],"overrides":{"a":{}},"entries":[{"date":"2027-01-02"}]}',
    json_merging: '[\n<<<<<<< a\n{"id":"a","tasks":["x"],"n":1},\n||||||| b\n{"id":"a","tasks":[]},\n'
    '=======\n{"id":"a","tasks":["\\ud83c\\udf31"],"n":2},{"version":"1"},\n>>>>>>> c\n'
    '{"date":"2027","description":"d"}\n]\n',
}
