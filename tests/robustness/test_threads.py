"""The app answers each call in a thread of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor

from reverie.index.readers import Reader
from reverie.tasks.context import Context
from tests.robustness.app import running_app
from tests.support.vaults import read, task_text, write

READS = {
    "board": {},
    "board/first": {},
    "board/options": {},
    "changelog/list": {"search": "", "kind": "", "top": 20},
    "dream": {},
    "releases/list": {},
    "search": {"query": "gate"},
    "search/facets": {},
}


def test_waiting_for_the_index_holds_up_nobody_who_has_it(index):
    is_waiting, versions = threading.Event(), []
    waiter, holder = Context(index), Context(index)

    class Busy:
        def setting(self, name):
            is_waiting.set()
            return index.setting(name)

    def hold():
        with index.lock:
            other.start()
            is_waiting.wait()
            versions.append(holder.current_version)
        other.join()

    waiter.index = Busy()
    other = threading.Thread(target=lambda: versions.append(waiter.current_version), daemon=True)
    first = threading.Thread(target=hold, daemon=True)
    first.start()
    first.join(20)
    if first.is_alive():
        index.lock = threading.RLock()  # Or closing it would hang as well.
    assert versions == ["v2", "v2"]


def test_changed_files_are_read_while_the_index_is_free(index, state, monkeypatch):
    def read_slowly(reader, path):
        found = read_now(reader, path)
        if path.endswith("hoe.md"):
            write(state / "hoe.md", task_text("Hoe again"))
            with ThreadPoolExecutor(1) as pool:
                pool.submit(index.refresh, [path]).result(20)
        return found

    before, read_now = index.revision, Reader.read
    write(state / "hoe.md", task_text("Hoe"))
    write(state / "dig.md", task_text("Dig"))
    index.refresh()
    with monkeypatch.context() as patch:
        patch.setattr(Reader, "read", read_slowly)
        index.read_changes(before)
    (state / "dig.md").unlink()  # Unknown to the index, which has read it.
    assert {"Dig", "Hoe again"} <= {task.title for task in index.tasks}


def test_pages_load_side_by_side_while_tasks_come_and_go(root, user):
    def post(name, body):
        return http.post(f"api/{name}", json=body, timeout=30).raise_for_status().json()

    def load(name):
        while not saving.done():
            post(name, READS[name])

    def save():
        for n in range(10):
            new = {"title": f"Hoe {n}", "view": "all", "draft": {}, "cell": {}}
            key = post("tasks/create", new)["result"]
            post("tasks/set", {"task": key, "changes": {"version": "@current"}})
            post("tasks/delete-many", {"tasks": [key]})

    with running_app(root) as http, ThreadPoolExecutor(len(READS) + 1) as pool:
        saving = pool.submit(save)
        list(pool.map(load, READS))
        saving.result()
    assert [read(file) for file in user.rglob("reverie.log")] == [""]
