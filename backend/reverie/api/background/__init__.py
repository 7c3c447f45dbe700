"""Work that goes on while a vault is open. Each module's `run(live)` gets a thread of its own."""
