"""Knowledge, features and core files, each changed in one call."""

import json

from tests.support.vaults import day, read, read_json, snapshot, write


def listed(reverie, *command):
    return json.loads(reverie(*command, "--json").stdout)


def test_knowledge_create_add_pin_list(root, reverie):
    reverie("knowledge", "create", "Почва: pH", "--tags", "#soil, lab", "--folder", "beds")
    reverie("knowledge", "create", "Apples", "--body", "- Crisp")
    reverie("knowledge", "add", "почва: ph", "Findings", "- Sour")
    reverie("knowledge", "add", "почва-ph", "findings", "- Wet")
    reverie("knowledge", "pin", "beds/почва-ph")
    first, second = listed(reverie, "knowledge", "list")
    assert (first["title"], first["tags"], first["pinned"]) == ("Почва: pH", ["soil", "lab"], True)
    assert (second["slug"], second["pinned"]) == ("apples", False)
    assert read(root / first["path"]).endswith("---\n\n## Findings\n\n- Sour\n- Wet\n")


def test_adding_changes_no_other_byte_and_a_guess_never_writes(root, reverie):
    start = "\ufeff---\r\nname: Soil # mine\r\n---\r\n## Facts\r\n\r\n- Sour\r\n"
    end = "\r\n## More\r\n```\r\n## Facts\r\n```"
    note = write(root / "_reverie/knowledge/a/soil.md", start + end)
    write(root / "_reverie/knowledge/b/soil.md", "Other")
    assert "fits 2 notes" in reverie("knowledge", "add", "soil", "Facts", "x", fails=True).stderr
    reverie("knowledge", "add", "a/soil", "Facts", "- Wet")
    assert read(note) == f"{start}- Wet\r\n{end}"


def test_a_note_cannot_be_made_outside_knowledge(reverie):
    error = reverie("knowledge", "create", "x", "--folder", "../..", fails=True).stderr
    assert "not a folder below knowledge/" in error


def test_a_feature_gathers_tasks_and_ships_with_them(root, reverie):
    reverie("features", "create", "Front gate", "--why", "Goats get in.")
    reverie("tasks", "set", "task_gate", "feature=front-gate", "status=completed")
    reverie("features", "add", "Front gate", "Acceptance Criteria", "It shuts")
    reverie("features", "add", "front-gate", "decisions", "Oak")
    [feature] = listed(reverie, "features", "list")
    assert (feature["tasks"], feature["done"], feature["status"]) == (["task_gate"], 1, "planning")
    text = read(root / feature["path"])
    assert "## Acceptance Criteria\n\n- [ ] It shuts\n" in text
    assert f"## Constraints & Decisions\n\n- **[{day(0)}]** Oak\n" in text
    reverie("releases", "ship", "--anyway")
    assert listed(reverie, "features", "show", feature["id"])["status"] == "shipped"
    assert read_json(root / "_reverie/core/RELEASES.json")[0]["features"] == [feature["id"]]


def test_user_means_the_active_person(root, reverie):
    for person in ("ada", "bo"):
        write(root / f"_reverie/people/{person}.md", f"## Likes\n\n- {person}\n")
    reverie("init")
    roles = [file["role"] for file in listed(reverie, "core", "list")]
    assert roles == ["soul", "person", "memory", "extended", "extended"]
    reverie("core", "add", "user", "Likes", "- tea")
    assert reverie("core", "show", "user").stdout == "## Likes\n\n- ada\n- tea\n"


def test_init_writes_an_obsidian_config(root, reverie):
    reverie("init", "--obsidian")
    assert read_json(root / ".obsidian/app.json")["useMarkdownLinks"] is False
    groups = read_json(root / ".obsidian/graph.json")["colorGroups"]
    assert 'path:"_reverie/core/"' in [group["query"] for group in groups]


def test_init_never_touches_an_obsidian_config(root, reverie):
    write(root / ".obsidian/app.json", "mine")
    assert "left as it is" in reverie("init", "--obsidian").stdout
    assert snapshot(root / ".obsidian") == {"app.json": b"mine"}
