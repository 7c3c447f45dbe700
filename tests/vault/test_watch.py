from threading import Event

import watchfiles

from reverie.vault.location import open_vault
from reverie.vault.watch import watch


def test_changes_are_found_when_the_system_spells_the_root_in_another_case(root, monkeypatch):
    reported = {(watchfiles.Change.modified, f"{str(root).upper()}/notes/Kale.md")}
    monkeypatch.setattr(watchfiles, "watch", lambda *_, **__: iter([set(), reported]))
    batches = watch(open_vault(root), set, Event())
    assert [next(batches), next(batches)] == [None, {"notes/Kale.md"}]
