"""All that an agent is told at the start of a session."""

from reverie.formats.task import COMPLETED
from reverie.index.index import Index


def snapshot_text(index: Index) -> str:
    tasks = (f"- {t.title} ({t.status}) `{t.path}`" for t in index.tasks if t.status != COMPLETED)
    return "\n".join([f"# Project memory: {index.vault.name}", "", "## Open tasks", *tasks, ""])
