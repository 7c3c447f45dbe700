import pytest

from tests.e2e.conftest import display, playwright, screen  # noqa: F401
from tests.support.installs import download_settings
from tests.support.processes import user_environment


@pytest.fixture
def home(user, tmp_path, monkeypatch):
    """A user whose folder has an awkward name, and who can download from the usual registries."""
    folder = tmp_path / "My Tools (2) & Café"
    for name, value in (user_environment(folder) | download_settings()).items():
        monkeypatch.setenv(name, value)
    (folder / "gitconfig").write_text((user / "gitconfig").read_text())
    monkeypatch.chdir(folder)
    return folder
