"""What the tests of chat and council share: scripted models, and an app that uses them."""

import contextlib
import json
from pathlib import Path

import httpx
import pytest

from tests.support.claude_code import claude_code
from tests.support.processes import serving

NEVER = 600  # As a reply's delay: the run goes on until it is stopped.
PATIENCE = 90


@contextlib.contextmanager
def model(home, replies, **options):
    """The real client against the mock, as the Claude Code that Reverie finds."""
    with claude_code(home, replies, **options) as client, pytest.MonkeyPatch.context() as patch:
        patch.setenv("REVERIE_CLAUDE", client.command)
        yield client


@contextlib.contextmanager
def app(root):
    """Gives a function that makes a call, with the server in its `process`."""
    with (
        serving(root) as process,
        httpx.Client(base_url=process.url, timeout=PATIENCE, trust_env=False) as http,
    ):
        http.headers["X-Vault"] = http.post("api/app").json()["vault_id"]

        def call(name, *, fails=False, **request):
            response = http.post(f"api/{name}", json=request)
            assert response.is_client_error if fails else response.is_success, response.text
            return response.json()["error"] if fails else response.json()

        call.process = process
        yield call


def working_in(root):
    """The live processes whose folder is `root`, as a run's is."""
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        with contextlib.suppress(OSError):
            if link.readlink() == root:
                found.append(int(link.parent.name))
    return found


def tool(name, **given):
    return {"name": name, "input": given}


PERSONAS = {"Gardener": "You dig, and mind your back.", "Treasurer": "You hold the purse."}
CAST = {
    "match": {"system": "You cast a council"},
    "text": "Here they are:\n```json\n"
    + json.dumps(
        {
            "options": ["Oak", "Wire"],
            "personas": [{"name": n, "brief": b, "aspects": ["cost"]} for n, b in PERSONAS.items()],
        }
    )
    + "\n```",
}
REPORT = {
    "match": {"system": "You write the final report"},
    "text": "## Verdict\n\nBuild it of **oak**.\n\n## Planting plan\n\nSee [[mend-the-fence]].\n\n"
    "## Minority view\n\nWire is cheaper.<script>window.ran = 1</script>",
}


def addressed(name, number):
    return {"system": f"# Your persona: {name}", "first": f"This is round {number} of"}


def turn(name, number, **more):
    stance = "B" if (name, number) == ("Treasurer", 1) else "A"
    text = (
        f"### Executive Summary\n{name}-{number}-argument\n\n### Reasoning\nIt lasts.\n\n"
        f"Stance: {stance}\nConviction: 70\nHeadline: {name} in round {number}\nConcession: none"
    )
    return {"match": addressed(name, number), "text": text, **more}


def whole_debate():
    return [CAST, *(turn(name, number) for number in (1, 2) for name in PERSONAS), REPORT]
