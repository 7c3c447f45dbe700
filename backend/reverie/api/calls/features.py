"""Features, on the Memory page and in a task's picker."""

from dataclasses import dataclass

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.formats.named import Named, named
from reverie.formats.task import COMPLETED, Task
from reverie.index.saving import Saved, save
from reverie.memory import features
from reverie.memory.features import ProjectFeature

_MOST_TASKS = 200


@dataclass
class FeatureRow:
    slug: str
    path: str
    title: str
    description: str
    status: str
    done: int
    total: int


def feature_row(it: ProjectFeature) -> FeatureRow:
    return FeatureRow(it.slug, it.path, it.title, it.description, it.status, it.done, len(it.tasks))


@call("features/list")
def list_features(live: LiveVault) -> list[FeatureRow]:
    return list(map(feature_row, features.list_features(live.index)))


@call("features/tasks")
def tasks(live: LiveVault, path: str) -> list[Named[Task]]:
    """The open ones first."""
    found = features.find_feature(live.index, path).tasks
    return named(sorted(found, key=lambda task: task.status == COMPLETED)[:_MOST_TASKS])


@call("features/create")
def create(live: LiveVault, title: str, description: str = "") -> Saved[str]:
    return save(
        live.index, lambda files: features.write_feature(files, title, description=description)
    )


@call("features/status")
def set_status(live: LiveVault, path: str, status: str) -> Saved[str]:
    return features.set_status(live.index, features.find_feature(live.index, path).path, status)
