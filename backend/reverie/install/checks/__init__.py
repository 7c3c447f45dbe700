"""What `reverie doctor` looks at. Each module's `check(vault)` yields findings, and writes nothing."""
