from reverie.index.index import open_index
from reverie.install.new_vault import sample_vault
from reverie.memory.changelog import entries_of
from reverie.memory.features import list_features
from reverie.memory.releases import plan_of, task_references
from reverie.notes.render import render
from tests.support.vaults import read


def test_the_sample_holds_together():
    index = open_index(sample_vault())
    assert list(index.problems) == []
    assert "unresolved" in render(index, "[[nowhere]]")
    for path in index.notes:
        assert "unresolved" not in render(index, read(index.vault.root / path), path), path
    assert all(feature.tasks for feature in list_features(index))
    references = {it for entry in entries_of(index) for it in entry.references if "task:" in it}
    assert references <= task_references(index.tasks)
    assert plan_of(index).blockers
    assert len(plan_of(index, "v0.3").completed) == 3
    index.close()
