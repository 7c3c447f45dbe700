import json
import shutil
import sys

import pytest

from reverie.install import command_link, entries, setup
from reverie.install.bundled import ASSETS
from reverie.install.code_checks import check_file
from reverie.vault.location import open_vault
from tests.support.hooks import RULES, hook, run_hook
from tests.support.processes import BIN, git
from tests.support.vaults import read, read_json, snapshot, write, write_project

SKILL = ".claude/skills/reverie/SKILL.md"
OWN_SETTINGS = (
    '\ufeff{"env": {"SHED": "1"}, "permissions": {"allow": ["Bash(ls)"]},\r\n'
    '\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo bye"}]}]}}'
)


def commands(root):
    hooks = json.loads(read(root / entries.SETTINGS).lstrip("\ufeff"))["hooks"]
    return {event: groups[-1]["hooks"][0]["command"] for event, groups in hooks.items()}


def outside_home(root):
    return {path: it for path, it in snapshot(root).items() if not path.startswith("_reverie")}


def test_setup_shows_its_changes_and_waits_for_a_yes(root, reverie):
    before = snapshot(root)
    result = reverie("setup", fails=True)
    assert "create  .claude/settings.json" in result.stdout
    assert snapshot(root) == before


def test_twice_is_once_and_uninstall_gives_back_every_byte(root, reverie, state):
    git(root, "init")
    write(root / entries.SETTINGS, OWN_SETTINGS)
    write(root / ".mcp.json", '{"mcpServers":{"other":{"command":"x"}}}')
    write(root / "CLAUDE.md", "Mine.")
    write(root / "AGENTS.md", "Also mine.")
    write(root / ".git/hooks/pre-commit", "exit 0")
    before, tasks = outside_home(root), {it: read(it) for it in state.glob("*.md")}
    reverie("setup", "--yes", "--agents-md")
    assert all(it in read(root / entries.SETTINGS) for it in ("\ufeff", "SHED", "echo bye"))
    assert "reverie snapshot" in read(root / "AGENTS.md")
    once = snapshot(root)
    assert "Nothing was changed" in reverie("setup", "--yes", "--agents-md").stdout
    assert snapshot(root) == once
    hook(root, "session-start")
    reverie("uninstall", "--yes")
    assert outside_home(root) == before
    assert {it: read(it) for it in state.glob("*.md")} == tasks


def test_uninstall_keeps_what_the_user_added_since(root, reverie):
    reverie("setup", "--yes")
    write(root / entries.SETTINGS, read_json(root / entries.SETTINGS) | {"model": "mine"})
    reverie("uninstall", "--yes")
    assert read_json(root / entries.SETTINGS) == {"model": "mine"}
    assert sorted(outside_home(root)) == [".claude", entries.SETTINGS]


def test_broken_settings_are_refused_and_nothing_is_left(tmp_path, reverie):
    project = write(tmp_path / "new" / entries.SETTINGS, '{"hooks": ').parents[1]
    before = snapshot(project)
    error = reverie("-C", project, "setup", "--yes", fails=True).stderr
    assert ".claude/settings.json, line 1" in error
    assert snapshot(project) == before


def test_the_users_home_is_no_project(reverie, user):
    assert "every project" in reverie("setup", "--yes", cwd=user, fails=True).stderr
    assert not (user / ".claude").exists()


def test_setup_fills_in_what_it_can_detect(tmp_path, reverie):
    package = {
        "name": "seed-shop",
        "description": "Sells seeds",
        "scripts": {"test": "vitest"},
        "dependencies": {"preact": "10"},
    }
    project = write(tmp_path / "shop/package.json", package).parent
    reverie("setup", "--yes", cwd=project)
    assert "seed-shop: Sells seeds" in read(project / "_reverie/core/0.soul.md")
    stack = read(project / "_reverie/core/4.tech_stack.md")
    assert "JavaScript: preact" in stack
    assert "`npm run test`" in stack
    assert not [it for it in snapshot(project).values() if it and str(tmp_path).encode() in it]


def test_hooks_find_an_install_under_a_path_with_spaces(tmp_path, user, monkeypatch):
    program = write(
        tmp_path / "My Tools (2)/reverie", f'#!/bin/sh\nexec "{sys.executable}" -m reverie "$@"\n'
    )
    program.chmod(0o755)
    monkeypatch.setattr(command_link.programs, "own_command", lambda: [str(program)])
    root = write_project(tmp_path / "Bee's Wax & Café")
    setup.set_up(open_vault(root), setup.SetupChoices())
    before = sorted(tmp_path.iterdir())
    for event, command in commands(root).items():
        run_hook(root, event, '{"session_id": "one"}', command, PATH=str(tmp_path / "nothing"))
    assert "# Project memory: Bee's Wax & Café" in read(root / RULES)
    assert sorted(tmp_path.iterdir()) == before


def test_hooks_are_silent_for_a_teammate_without_reverie(root, reverie, tmp_path):
    reverie("setup", "--yes")
    nowhere = str(tmp_path / "nowhere")
    for event, command in commands(root).items():
        assert run_hook(root, event, "{}", command, PATH=nowhere, HOME=nowhere) == {}


def test_update_takes_the_new_text_and_keeps_the_users_edits(root, reverie, tmp_path, monkeypatch):
    reverie("setup", "--yes")
    write(root / SKILL, read(root / SKILL) + "\nMy own rule.\n")
    (root / ".claude/agents/reverie-explore.md").unlink()
    settings = read_json(root / entries.SETTINGS)
    settings["hooks"]["Stop"][0]["hooks"][0]["timeout"] = 99
    write(root / entries.SETTINGS, settings)
    shipped = shutil.copytree(ASSETS / "claude", tmp_path / "assets/claude")
    skill = shipped / "skills/reverie/SKILL.md"
    write(skill, read(skill).replace("name: reverie\n", "name: reverie\nversion: 2\n"))
    monkeypatch.setattr(setup, "ASSETS", shipped.parent)
    vault = open_vault(root)
    assert setup.standing(vault) == "outdated"
    setup.update(vault)
    assert read(root / SKILL) == read(skill) + "\nMy own rule.\n"
    assert read_json(root / entries.SETTINGS) == settings
    assert not (root / ".claude/agents/reverie-explore.md").exists()
    assert setup.standing(vault) == "current"


def test_setup_installs_packs(root, reverie):
    reverie("setup", "--yes", "--packs", "design")
    assert (root / ".claude/skills/design/SKILL.md").exists()
    assert "Nothing to update" in reverie("update").stdout


def edited(root, path, text):
    given = {"file_path": str(write(root / path, text))}
    answer = hook(root, "post-tool-use", tool_name="Edit", tool_input=given)
    return answer.get("additionalContext", "")


@pytest.fixture
def python_project(root):
    write(root / "pyproject.toml", "[tool.ruff]\n")
    write(root / ".gitignore", ".venv\n.ruff_cache\n")
    (root / ".venv/bin").mkdir(parents=True)
    (root / ".venv/bin/ruff").symlink_to(BIN / "ruff")
    return root


def test_no_tool_runs_until_this_user_approves_it(python_project, reverie):
    assert edited(python_project, "a.py", "x=1\n") == ""
    reverie("setup", "--yes", "--no-checks")
    assert edited(python_project, "a.py", "x=1\n") == ""
    assert "allow   .venv/bin/ruff format" in reverie("setup", "--yes").stdout
    assert edited(python_project, "-a b.py", "x=1\n") == "ruff reformatted -a b.py."
    assert read(python_project / "-a b.py") == "x = 1\n"
    assert read(python_project / "a.py") == "x=1\n"


def test_a_worktree_has_its_own_snapshot_and_the_same_approvals(python_project, reverie, tmp_path):
    root, tree = python_project, tmp_path / "tree"
    git(root, "init")
    reverie("setup", "--yes")
    git(root, "add", ".")
    git(root, "commit", "-m", "Start")
    git(root, "worktree", "add", "-b", "pond", str(tree))
    reverie("prepare", cwd=tree)
    run_hook(tree, "", "{}", commands(tree)["SessionStart"])
    assert "Branch pond; nothing uncommitted." in read(tree / RULES)
    assert not (root / RULES).exists()
    assert edited(tree, "a.py", "x=1\n") == "ruff reformatted a.py."


def test_biome_formats_and_tsc_reports_only_the_edited_file(root, reverie, request):
    (root / "node_modules").symlink_to(request.config.rootpath / "webui/node_modules")
    write(root / "biome.json", {})
    write(root / "tsconfig.json", {"compilerOptions": {"types": []}, "include": ["src"]})
    write(root / "src/other.ts", "export const other: string = 1;\n")
    reverie("setup", "--yes")
    report = edited(root, "src/beds.ts", "export const beds:number='three'")
    assert read(root / "src/beds.ts") == 'export const beds: number = "three";\n'
    assert "src/beds.ts(1,14): error TS2322" in report
    assert "other.ts" not in report


def test_black_leaves_alone_what_its_config_excludes(root, reverie):
    write(root / "pyproject.toml", "[tool.black]\nextend-exclude = '''\n^/gen/ # Made\n'''\n")
    write(root / ".venv/bin/black", '#!/bin/sh\necho "x = 1" > "$2"\n').chmod(0o755)
    reverie("setup", "--yes")
    assert edited(root, "src/gen/a.py", "x=1\n") == "black reformatted src/gen/a.py."
    assert edited(root, "gen/a.py", "x=1\n") == ""


def test_pyright_gets_the_projects_python_once_that_is_approved(root, reverie):
    write(root / "pyrightconfig.json", {})
    # As Pyright 1.1 lays out its errors.
    errors = f"{root}/a.py\n  {root}/a.py:1:8 - error: Given $*\n  \xa0\xa0More\n1 error"
    write(root / "node_modules/.bin/pyright", f'#!/bin/sh\necho "{errors}"\nexit 1\n').chmod(0o755)
    reverie("setup", "--yes")
    python = write(root / ".venv/bin/python", "")
    assert edited(root, "a.py", "").endswith("error: Given ./a.py\n\xa0\xa0More")
    assert "--pythonpath .venv/bin/python" in reverie("setup", "--yes").stdout
    assert f"Given ./a.py --pythonpath {python}\n" in edited(root, "a.py", "")


@pytest.mark.parametrize(("separator", "folders"), [(";", [r"C:\a", r"D:\b"]), (":", ["/a", "/b"])])
def test_the_servers_path_holds_on_every_system(root, reverie, separator, folders):
    reverie("setup", "--yes")
    path = read_json(root / ".mcp.json")["mcpServers"]["reverie"]["env"]["PATH"]
    searched = path.replace("${PATH}", separator.join(folders)).split(separator)
    assert [it for it in dict.fromkeys(searched) if it in folders] == folders


def test_a_slow_tool_is_stopped(python_project):
    program, vault = python_project / ".venv/bin/ruff", open_vault(python_project)
    program.unlink()
    write(program, "#!/bin/sh\nexec sleep 60\n").chmod(0o755)
    write(python_project / "a.py", "")
    setup.set_up(vault, setup.SetupChoices())
    assert check_file(vault, "a.py", 0.2) == "ruff took over 0.2 s, so a.py was not checked."
