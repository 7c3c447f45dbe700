import os

import pytest

from reverie.vault import programs


def program_in(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "tool").write_text("#!/bin/sh\necho found\n")
    (folder / "tool").chmod(0o755)
    return str(folder / "tool")


def test_a_launch_with_no_path_finds_the_systems_programs_and_the_users(user, monkeypatch):
    monkeypatch.delenv("PATH")
    tool = program_in(user / ".local/bin")
    assert programs.find_program("tool") == tool
    assert programs.run(["sh", "-c", "tool"]).stdout == "found\n"


def test_a_program_in_the_vault_is_never_found(root, monkeypatch):
    program_in(root)
    monkeypatch.chdir(root)
    monkeypatch.setenv("PATH", f".::{os.environ['PATH']}")
    assert programs.find_program("tool") is None
    with pytest.raises(FileNotFoundError):
        programs.run(["tool"], cwd=root)


@pytest.mark.parametrize("users_own", [None, "/their/lib"])
def test_children_of_the_bundle_get_the_users_library_path(monkeypatch, users_own):
    monkeypatch.setattr(programs, "FROZEN", True)
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "_PYI_ARCHIVE_FILE"):
        monkeypatch.setenv(name, "/in/the/bundle")
    if users_own:
        monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", users_own)
    environment = programs.child_environment()
    assert environment.get("LD_LIBRARY_PATH") == users_own
    assert "/in/the/bundle" not in environment.values()


def test_the_lasting_command_names_no_single_copy(monkeypatch):
    for own, lasting in [
        (
            "/a/.local/lib/reverie/copy-2027-1/bin/reverie",
            "/a/.local/lib/reverie/current/bin/reverie",
        ),
        ("/a/copy-1/reverie", "/a/copy-1/reverie"),
    ]:
        monkeypatch.setattr(programs, "own_command", lambda own=own: [own])
        assert programs.lasting_command() == [lasting]
