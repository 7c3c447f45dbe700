"""Finding a newer version. tests/packaged upgrades real installs."""

import os
import tarfile
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from reverie.errors import ReverieError
from reverie.install.newer import find_newer
from reverie.install.origin import Origin, installed_version
from reverie.install.upgrade import upgrade
from reverie.vault import programs, version_check
from reverie.vault.user_folders import cache_folder
from tests.support.installs import release
from tests.support.processes import git, until


@pytest.fixture
def origin(tmp_path):
    return release(tmp_path / "the origin", installed_version())


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Stands for this install's command, and records each start."""
    script = tmp_path / "reverie"
    script.write_text('#!/bin/sh\necho "$*" >> "$0.calls"\n')
    script.chmod(0o755)
    monkeypatch.setattr(programs, "own_command", lambda: [str(script)])
    monkeypatch.delenv("REVERIE_VERSION_CHECK", raising=False)
    return script


def test_the_highest_release_tag_is_found_and_cached(origin):
    source = Origin("repository", origin.as_uri())
    assert find_newer(source) is None
    assert version_check.answered_at()
    for version in ("90.10.0", "90.9.0", "91.0.0rc1", "next"):
        release(origin, version)
    assert find_newer(source).tag == "v90.10.0"
    assert version_check.newer_version() == "90.10.0"


def test_a_tag_on_the_installed_commit_is_not_newer(origin):
    git(origin, "tag", "v90.0.0")
    commit = git(origin, "rev-parse", "HEAD").strip()
    assert find_newer(Origin("repository", str(origin), commit)) is None
    assert find_newer(Origin("checkout", str(origin))) is None


def test_the_clone_that_it_is_run_in_cannot_redirect_the_check(origin, tmp_path, monkeypatch):
    strangers = release(tmp_path / "strangers", "90.0.0")
    git(strangers, "config", f"url.{strangers.as_uri()}.insteadOf", origin.as_uri())
    monkeypatch.chdir(strangers)
    assert find_newer(Origin("repository", origin.as_uri())) is None


def test_a_checkout_with_changes_in_the_way_is_left_as_it_is(origin, tmp_path):
    git(tmp_path, "clone", str(origin), "clone")
    release(origin, "90.0.0")
    (tmp_path / "clone/pyproject.toml").write_text("mine")
    checkout = Origin("checkout", str(tmp_path / "clone"))
    with pytest.raises(ReverieError, match=r"git merge v90\.0\.0 && make install"):
        upgrade(checkout, find_newer(checkout))
    assert (tmp_path / "clone/pyproject.toml").read_text() == "mine"


def test_a_download_says_what_to_do(origin):
    download = Origin("download", release(origin, "90.0.0").as_uri())
    with pytest.raises(ReverieError, match="Get the newer tarball from the releases of file:"):
        upgrade(download, find_newer(download))


@pytest.mark.parametrize("scheme", ["", "file://"])
def test_a_tarball_gives_its_version_or_the_reason_why_not(tmp_path, scheme):
    tarball = tmp_path / "reverie.tar.gz"
    source = Origin("tarball", f"{scheme}{tarball}")
    with pytest.raises(ReverieError, match="Could not read"):
        find_newer(source)
    (tmp_path / "VERSION").write_text("90.0.0\n")
    (tmp_path / "rest").write_bytes(os.urandom(500_000))
    with tarfile.open(tarball, "w:gz") as archive:
        for name in ("VERSION", "rest"):
            archive.add(tmp_path / name, f"Reverie/{name}")
    assert find_newer(source).version == "90.0.0"


def test_an_origin_that_is_gone_is_named(tmp_path):
    with pytest.raises(ReverieError, match=r"Could not ask .*gone"):
        find_newer(Origin("repository", str(tmp_path / "gone")))


def test_the_check_starts_once_a_day_however_many_ask(program):
    calls = program.with_suffix(".calls")
    with ThreadPoolExecutor(8) as pool:
        for _ in range(24):
            pool.submit(version_check.start_if_due)
    until(calls.exists)
    yesterday = time.time() - 24 * 60 * 60
    os.utime(next(cache_folder().glob("version-*.asked")), (yesterday, yesterday))
    version_check.start_if_due()
    until(lambda: calls.read_text().count("\n") > 1)
    assert calls.read_text() == "upgrade --check\n" * 2


def test_the_check_can_be_turned_off(program, monkeypatch):
    monkeypatch.setenv("REVERIE_VERSION_CHECK", "0")
    version_check.start_if_due()
    assert not cache_folder().exists()


def test_a_reinstall_or_a_damaged_cache_forgets_the_answer(program):
    version_check.save_answer("90.0.0")
    os.utime(program, (1, 1))
    assert version_check.newer_version() is None
    next(cache_folder().glob("version-*.json")).write_bytes(b'{"newer\xff')
    assert version_check.newer_version() is None
