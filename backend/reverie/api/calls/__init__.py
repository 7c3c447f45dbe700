"""Everything that the web UI can ask for. Importing a module here registers its calls."""

from reverie.api.calls import app, board, tasks, views

__all__ = ["app", "board", "tasks", "views"]
