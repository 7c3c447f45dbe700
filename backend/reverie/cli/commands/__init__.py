"""One module a command, named after it. Each has a `command`, and loads only when it is run."""
