from typing import NamedTuple


class Problem(NamedTuple):
    """Something in a file that Reverie cannot read, and so leaves alone."""

    path: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        return f"{self.path}{f', line {self.line}' if self.line else ''}: {self.cause}"
