import shutil

import pytest

from tests.support.processes import is_listening, stop, until
from tests.support.vaults import read, snapshot, task_text, write

EDIT = {"task": "task_gate", "changes": {"priority": "low"}}


def titles(http):
    return {task["title"] for task in http.post("api/board").json()["tasks"]}


@pytest.mark.parametrize("path", ["/", "/events", "/api/app", "/wrong/", "/assets/", "/é/"])
def test_nothing_answers_without_the_secret(http, path):
    assert http.get(http.base_url.copy_with(path=path)).status_code == 403


def test_a_foreign_host_or_origin_is_refused_and_no_cors_is_granted(http, root):
    before = snapshot(root)
    assert http.get("", headers={"Host": "evil.example"}).status_code == 403
    for origin in ("https://evil.example", "null", "http://127.0.0.1:1"):
        for method in ("POST", "OPTIONS"):
            reply = http.request(method, "api/tasks/set", json=EDIT, headers={"Origin": origin})
            assert reply.status_code == 403
            assert "access-control-allow-origin" not in reply.headers
    assert snapshot(root) == before


def test_the_page_carries_its_policies_and_no_cookie(http):
    headers = http.get("").headers
    assert "script-src 'self';" in headers["content-security-policy"]
    assert headers["referrer-policy"] == "no-referrer"
    assert "set-cookie" not in headers


def test_only_images_inside_the_vault_are_served(http, root, tmp_path):
    write(root / "in.svg", "<svg/>")
    (root / "link.svg").symlink_to(write(tmp_path / "out.svg", "<svg/>"))

    def fetch(path):
        return http.get("file", params={"vault": http.headers["X-Vault"], "path": path})

    assert fetch("in.svg").headers["content-security-policy"].startswith("sandbox")
    for path in (
        "../out.svg",
        "link.svg",
        str(tmp_path / "out.svg"),
        "_reverie/state/sort-seeds.md",
        "a\0.svg",
    ):
        assert fetch(path).is_client_error


@pytest.mark.parametrize(
    "body",
    [
        b"{oops",
        b"[]",
        b'{"task": 1, "changes": {}}',
        b'{"task": "x"}',
        b'{"extra": 1}',
        b"[" * 9999,
    ],
    ids=lambda body: body[:12],
)
def test_a_bad_request_gets_a_reason(http, body):
    reply = http.post("api/tasks/set", content=body)
    assert (reply.status_code, list(reply.json())) == (400, ["error"])


def test_a_request_past_the_limit_is_refused(http):
    assert http.post("api/tasks/log", content=b" " * (25 * 1024 * 1024 + 1)).status_code == 413


def test_only_web_and_mail_links_open(http):
    assert (
        "Only http"
        in http.post("api/app/open-link", json={"url": "file:///etc/passwd"}).json()["error"]
    )


def test_a_page_left_on_the_previous_vault_cannot_write(http, root, tmp_path):
    other = shutil.copytree(root, tmp_path / "other")
    before = snapshot(other)
    http.post("api/vault/open", json={"path": str(other)})
    assert "Another vault" in http.post("api/tasks/set", json=EDIT).json()["error"]
    assert snapshot(other) == before


def test_the_watcher_follows_atomic_saves_and_a_real_deletion(http, state):
    file, others = state / "pantry.md", titles(http)
    write(file, task_text("barley"))
    until(lambda: titles(http) == others | {"barley"})
    write(state / "pantry.md.tmp", task_text("millet")).rename(file)
    until(lambda: titles(http) == others | {"millet"})
    file.rename(state / "pantry.md~")
    write(file, task_text("quinoa"))
    until(lambda: titles(http) == others | {"quinoa"})
    file.unlink()
    until(lambda: titles(http) == others)


@pytest.mark.parametrize("folder", ["", "_reverie", "_reverie/state"])
def test_the_watcher_survives_a_folder_that_is_deleted_and_made_again(http, root, state, folder):
    assert len(titles(http)) == 4
    for title in ("first", "second"):
        shutil.rmtree(root / folder)
        write(state / "new.md", task_text(title))
        until(lambda title=title: titles(http) == {title})
        write(state / "new.md", task_text("edited"))
        until(lambda: titles(http) == {"edited"})


def test_sigterm_with_an_open_stream_frees_the_port(http, server, user):
    with http.stream("GET", "events") as stream:
        lines = stream.iter_lines()
        assert "revision" in next(lines)
        assert stop(server) == 0
    assert not is_listening(http.base_url.port)
    assert [read(log) for log in user.rglob("reverie.log")] == [""]


def test_a_taken_port_is_a_clear_failure(http, reverie):
    assert "Cannot listen" in reverie("serve", "--port", http.base_url.port, fails=True).stderr
