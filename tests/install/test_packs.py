import json
import os
import pty
import subprocess

from tests.support.agents import model
from tests.support.processes import REVERIE
from tests.support.vaults import read, snapshot, write

SKILL = "---\ndescription: Prune trees.\n---\nOne\n\nTwo\n\nThree\n"


def packs(reverie):
    return {it["name"]: it for it in json.loads(reverie("packs", "--json").stdout)}


def installed(reverie):
    return [name for name, pack in packs(reverie).items() if pack["installed"]]


def test_claude_code_finds_every_skill_that_setup_installs(root, user, reverie):
    reverie("setup", "--yes", "--packs", "engineering, design,product")
    listed = packs(reverie)
    assert installed(reverie) == ["design", "engineering", "product"]
    assert all(pack["description"] and len(pack["sub_skills"]) >= 3 for pack in listed.values())
    with model(user, []) as client:
        start = next(it for it in client.run(root, "Hello") if it.get("subtype") == "init")
    subs = {f"{name}-{sub}" for name, pack in listed.items() for sub in pack["sub_skills"]}
    assert {"reverie-council", *listed, *subs} <= set(start["skills"])


def test_a_missing_need_is_a_warning(reverie, tmp_path):
    write(tmp_path / "orchard/SKILL.md", "---\ndescription: x\nrequires: Design, product\n---\n")
    assert "needs design and product" in reverie("packs", "add", tmp_path / "orchard").stderr
    assert "orchard" not in reverie("packs", "add", "design", "product").stderr


def test_update_and_removal_keep_the_users_edits(root, reverie, tmp_path):
    source, skills = tmp_path / "orchard", root / ".claude/skills"
    write(source / "SKILL.md", SKILL)
    write(source / "graft/skill.md", "\ufeff" + SKILL.replace("\n", "\r\n"))
    write(source / "run.sh", "true")
    assert "Left out run.sh" in reverie("packs", "add", source).stdout
    assert read(skills / "orchard-graft/SKILL.md") == SKILL
    write(skills / "orchard/SKILL.md", SKILL.replace("One", "Mine"))
    write(source / "SKILL.md", SKILL.replace("Three", "New"))
    reverie("packs", "add", source)
    assert "because you edited it" in reverie("packs", "remove", "orchard").stdout
    merged = SKILL.replace("One", "Mine").replace("Three", "New").encode()
    assert snapshot(skills) == {"orchard": False, "orchard/SKILL.md": merged}


def test_a_pack_stays_inside_the_skills_folder(root, reverie, tmp_path):
    source = tmp_path / "orchard"
    write(source / "SKILL.md", SKILL.replace("---\n", "---\nname: ../../agents\n", 1))
    (source / "linked.md").symlink_to(write(tmp_path / "private.md", "Private"))
    reverie("packs", "add", source)
    assert set(snapshot(root / ".claude")) == {
        "skills",
        "skills/orchard",
        "skills/orchard/SKILL.md",
    }
    (root / ".claude/skills/design").symlink_to(root / "_reverie/core")
    before = snapshot(root)
    assert "leads out of" in reverie("packs", "add", "product", "design", fails=True).stderr
    assert "neither a pack" in reverie("packs", "add", "desing", fails=True).stderr
    assert snapshot(root) == before


def test_a_terminal_gets_a_checkbox_list(root, reverie, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    keyboard, terminal = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen([REVERIE, "packs"], cwd=root, **streams) as process:
        os.close(terminal)
        screen = b""
        while b"product" not in screen:
            screen += os.read(keyboard, 4096)
        os.write(keyboard, b"\x1b[B \r")
        assert process.wait(60) == 0
    os.close(keyboard)
    assert b"engineering (4 sub-skills" in screen
    assert installed(reverie) == ["engineering"]
