"""A task's Markdown body."""

from reverie.api.live import LiveVault
from reverie.api.rpc import call
from reverie.index.saving import Saved
from reverie.notes.text import BodySave, TextEdit
from reverie.tasks import body
from reverie.tasks.find import find_task


@call("body/show")
def show(live: LiveVault, task: str) -> body.RenderedBody:
    return body.render_body(live.index, find_task(live.index, task))


@call("body/save")
def save(live: LiveVault, task: str, edit: TextEdit) -> Saved[BodySave]:
    return body.save_body(live.index, task, edit)
