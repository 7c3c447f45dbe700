"""All that the web UI can ask for. A call named `a/b` is in module `a`, loaded on first use."""
