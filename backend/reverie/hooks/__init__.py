"""Claude Code's hooks: a module for each event, with `handle(call)` and `TIME_LIMIT` in seconds."""
