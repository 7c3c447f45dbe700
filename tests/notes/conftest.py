import pytest

from reverie.index.index import open_index
from reverie.vault.location import open_vault
from tests.support.vaults import write


@pytest.fixture
def root(tmp_path):
    return tmp_path / "shed"


@pytest.fixture
def vault_of(root):
    """Writes these files into a vault, and gives its index."""
    opened = []

    def make(files, obsidian=True):
        (root / ".obsidian" if obsidian else root).mkdir(parents=True, exist_ok=True)
        for path, text in files.items():
            write(root / path, text)
        opened.append(open_index(open_vault(root)))
        return opened[-1]

    yield make
    for index in opened:
        index.close()
