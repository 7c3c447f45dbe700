"""One module a rule, each with `Options` (which the config sets) and `run(night, options)`."""
