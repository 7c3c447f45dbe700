import shlex
import subprocess

import pytest

from tests.support.processes import REVERIE
from tests.support.vaults import write


@pytest.fixture
def confined(tmp_path):
    """Gives a `reverie` that runs after a shell line, in user and mount namespaces of its own."""
    unshare = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-ec"]

    def command(line):
        if subprocess.run([*unshare, line], capture_output=True).returncode:
            pytest.skip("this system grants no such private namespace")
        words = [*unshare, f'{line}; exec "$0" "$@"', REVERIE]
        script = write(tmp_path / "confined", f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
        script.chmod(0o755)
        return str(script)

    return command
