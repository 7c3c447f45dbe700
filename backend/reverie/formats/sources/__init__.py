"""The formats that tasks are kept in: one module each, listed in `registry`."""
