"""Every task source. The index reads this list on each run, so it imports nothing."""

_PLUGINS = ".obsidian/plugins"
_TASKS = (
    f"{_PLUGINS}/obsidian-tasks-plugin/data.json",
    f"{_PLUGINS}/obsidian-tasks-plugin/manifest.json",
)
BACKLOG_CONFIG = "backlog.config.yml"
BACKLOG_FOLDERS = ("backlog", ".backlog")

# `module.Class`, and the settings files that it reads. The first to claim a note has all of it.
SOURCES: dict[str, tuple[str, ...]] = {
    "own.OwnTasks": (),
    "backlog.Backlog": (BACKLOG_CONFIG, "backlog/config.yml", ".backlog/config.yml", "config.yml"),
    "kanban.Kanban": (*_TASKS, f"{_PLUGINS}/obsidian-kanban/data.json"),
    "tasknotes.TaskNotes": (f"{_PLUGINS}/tasknotes/data.json",),
    "typed_note.TypedNotes": (),
    "checkbox.Checkboxes": _TASKS,
}

# A settings file, and its key that names a template or a folder of them.
TEMPLATE_SETTINGS = {
    ".obsidian/templates.json": "folder",
    ".obsidian/daily-notes.json": "template",
    ".obsidian/zk-prefixer.json": "template",
    f"{_PLUGINS}/templater-obsidian/data.json": "templates_folder",
    f"{_PLUGINS}/obsidian-kanban/data.json": "new-note-template",
}
