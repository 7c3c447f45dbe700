"""Failures that a user can act on. Every door shows their message as it is."""


class ReverieError(Exception):
    """A refusal whose message names the cause."""


class NotFoundError(ReverieError):
    pass


class TooSlowError(ReverieError):
    """Work that was given a time limit has passed it."""


class FormatError(ReverieError):
    """Text that cannot be read. Parsers know the line; their caller knows the file."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line


class TooManyError(FormatError):
    """Text that passes a stated limit."""

    def __init__(self, limit: int, things: str, line: int | None = None) -> None:
        super().__init__(f"it passes the limit of {limit:,} {things}", line)


class UnreadableFileError(ReverieError):
    def __init__(self, path: str, error: FormatError) -> None:
        place = f"{path}, line {error.line}" if error.line else path
        super().__init__(f"{place}: {error.cause}. The file was left as it is.")
