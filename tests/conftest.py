import os
import shutil
import subprocess

import httpx
import pytest
from hypothesis import HealthCheck, settings

from reverie.index.index import open_index
from reverie.vault.location import open_vault
from tests.support.processes import REVERIE, serving, show_stacks, user_environment
from tests.support.task_folder import TaskFolder
from tests.support.vaults import write_project

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    try:
        return (yield)
    except (Exception, pytest.fail.Exception):
        if server := item.funcargs.get("server"):
            show_stacks(server.pid)
        raise


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """Every test runs as a new user, Ada of the made-up project."""
    home = tmp_path / "user"
    for name, value in user_environment(home).items():
        monkeypatch.setenv(name, value)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    (home / "gitconfig").write_text(
        "[user]\nname = A. Wren\nemail = ada@garden.example\n[init]\ndefaultBranch = main\n"
    )
    return home


@pytest.fixture
def root(tmp_path):
    return write_project(tmp_path / "garden")


@pytest.fixture
def state(root):
    return root / "_reverie/state"


@pytest.fixture
def index(root):
    opened = open_index(open_vault(root))
    yield opened
    opened.close()


@pytest.fixture
def reverie(root):
    """Runs the real command in the project. It must succeed unless `fails` is set."""

    def run(*arguments, fails=False, cwd=root):
        result = subprocess.run(
            [REVERIE, *map(str, arguments)], cwd=cwd, capture_output=True, text=True
        )
        assert bool(result.returncode) == fails, result.stderr
        assert "Traceback" not in result.stderr
        return result

    return run


@pytest.fixture
def server(root):
    with serving(root) as process:
        yield process


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, timeout=30, trust_env=False) as client:
        client.headers["X-Vault"] = client.post("api/app").json()["vault_id"]
        yield client


@pytest.fixture
def as_plain_user():
    """The words to put before a command so that file permissions bind it, even under root."""
    if os.geteuid():
        return []
    return [shutil.which("setpriv"), "--bounding-set=-dac_override,-dac_read_search"]


@pytest.fixture
def folder(tmp_path):
    """An Obsidian vault with no home. `folder.put` writes files into it."""
    opened = TaskFolder(tmp_path / "vault")
    yield opened
    opened.index.close()
