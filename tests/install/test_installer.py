"""install.sh, on a stand-in for the bundle. tests/packaged gives it the real one."""

import os
import shutil
import subprocess

import pytest

from tests.support.installs import INSTALLER, ROOT, menu_command, run
from tests.support.processes import user_environment


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / 'Bee\'s "100%" $HOME & `café`'
    for name, value in user_environment(folder).items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    return folder


def stand_in(folder, script='echo "reverie $*"'):
    bundle = folder / "Reverie"
    assets = bundle / "_internal/reverie/bundled/assets"
    assets.mkdir(parents=True)
    for name in ("icon.svg", "reverie.desktop"):
        shutil.copy(ROOT / "assets" / name, assets)
    shutil.copy(INSTALLER, bundle)
    for name in ("reverie", "reverie-app"):
        (bundle / name).write_text(f"#!/bin/sh\n{script}\n")
        (bundle / name).chmod(0o755)
    return shutil.make_archive(str(folder / "a tarball"), "gztar", folder, "Reverie")


@pytest.fixture
def tarball(tmp_path):
    return stand_in(tmp_path / "down loads")


def files(folder):
    return sorted(it for it in folder.rglob("*") if it.is_symlink() or it.is_file())


def test_installs_again_and_again_then_uninstalls(home, tarball):
    for _ in range(3):
        assert "add " in run("sh", INSTALLER, tarball).stdout
    assert run(home / ".local/bin/reverie", "hello").stdout == "reverie hello\n"
    assert len(list(home.glob(".local/lib/reverie/copy-*"))) == 2
    entry = home / "data/applications/reverie.desktop"
    run("desktop-file-validate", entry)
    assert run(*menu_command(entry, "a folder")).stdout == "reverie a folder\n"
    for _ in range(2):
        run("sh", INSTALLER, "--uninstall")
    assert [it.name for it in files(home) if it.name != "mimeinfo.cache"] == []


def test_without_a_source_it_installs_the_folder_that_it_is_in(home, tarball, tmp_path):
    run("sh", "down loads/Reverie/install.sh")
    shutil.rmtree(tmp_path / "down loads")
    assert run(home / ".local/bin/reverie", "hello").stdout == "reverie hello\n"


def test_piped_and_cut_off_anywhere_it_does_nothing(home, tarball):
    script = INSTALLER.read_bytes().rstrip()
    for end in [*range(0, len(script), 97), *range(len(script) - 150, len(script))]:
        subprocess.run(["sh", "-s", "--", tarball], input=script[:end], capture_output=True)
    assert list(home.iterdir()) == []
    run("sh", "-s", "--", tarball, input=script.decode())
    assert (home / ".local/bin/reverie").exists()


def test_a_failed_install_leaves_the_last_one(home, tarball, tmp_path):
    run("sh", INSTALLER, tarball)
    before = files(home)
    cut = shutil.copy(tarball, tmp_path / "cut.tar.gz")
    os.truncate(cut, 600)
    for source, cause in [
        (cut, "not a whole tarball"),
        (stand_in(tmp_path / "broken", "exit 1"), "does not run on this system"),
        ("reverie", "not a folder, a file or a URL"),
        (tmp_path, "not a checkout"),
        ("http://127.0.0.1/reverie.tar.gz", "not encrypted"),
    ]:
        assert cause in run("sh", INSTALLER, source, fails=True).stderr
        assert files(home) == before


def test_a_program_that_it_did_not_install_is_left_alone(home, tarball):
    other = home / ".local/bin/reverie"
    other.parent.mkdir(parents=True)
    other.write_text("mine")
    assert "Move it away" in run("sh", INSTALLER, tarball, fails=True).stderr
    run("sh", INSTALLER, "--uninstall")
    assert other.read_text() == "mine"


def test_in_a_project_that_was_set_up_it_runs_update(home, tarball, root):
    assert "reverie update" not in run("sh", INSTALLER, tarball, cwd=root).stdout
    (root / ".claude/skills/reverie").mkdir(parents=True)
    (root / ".claude/skills/reverie/SKILL.md").touch()
    assert "reverie update" in run("sh", INSTALLER, tarball, cwd=root / "_reverie").stdout
    assert "reverie update" not in run("sh", INSTALLER, tarball, "--no-update", cwd=root).stdout


def test_folders_still_open_in_the_file_manager(tarball, tmp_path, monkeypatch):
    system = tmp_path / "system/applications"
    system.mkdir(parents=True)
    entry = "[Desktop Entry]\nType=Application\nName=Files\nExec=sh\nMimeType=inode/directory;\n"
    (system / "files.desktop").write_text(entry)
    run("update-desktop-database", system)
    monkeypatch.setenv("XDG_DATA_DIRS", str(system.parent))
    monkeypatch.delenv("XDG_CURRENT_DESKTOP", raising=False)
    run("sh", INSTALLER, tarball)
    assert run("xdg-mime", "query", "default", "inode/directory").stdout == "files.desktop\n"
