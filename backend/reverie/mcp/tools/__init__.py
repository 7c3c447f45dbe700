"""The server's tools. Each module lists its own in `READING` and `WRITING`."""
