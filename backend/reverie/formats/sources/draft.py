"""A file while it is edited. It follows each task's line, as identical lines cannot be told apart."""

from collections.abc import Callable

from reverie.formats.text import BOM, lines, newline_of


class Draft:
    """Lines count from 1, and a range of them leaves out its end."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.followed: dict[str, int] = {}
        self._split: tuple[str, list[str]] | None = None

    def line(self, number: int) -> str:
        """Without its line end. Past the last line it is empty."""
        rows = self._rows()
        return rows[number - 1].rstrip("\r\n") if number <= len(rows) else ""

    @property
    def end(self) -> int:
        return len(self._rows()) + 1

    def replace(self, line: int, content: str) -> None:
        rows = self._rows()
        rows[line - 1] = content + rows[line - 1][len(self.line(line)) :]
        self._join(rows)

    def insert(self, line: int, contents: list[str]) -> None:
        rows, newline = self._rows(), newline_of(self.text)
        rows[line - 1 : line - 1] = [content + newline for content in contents]
        self._join(rows)
        self._follow(lambda n: n + len(contents) * (n >= line))

    def remove(self, start: int, end: int) -> str:
        rows = self._rows()
        self._join(rows[: start - 1] + rows[end - 1 :])
        self.followed = {
            key: n if n < start else n - (end - start)
            for key, n in self.followed.items()
            if not start <= n < end
        }
        return "".join(rows[start - 1 : end - 1])

    def move(self, start: int, end: int, to: int) -> None:
        """Put a range above the line that is now `to`."""
        if start <= to <= end:
            return
        # A move swaps two ranges that touch.
        first, middle, last = (to, start, end) if to < start else (start, end, to)
        rows = self._rows()
        rows[first - 1 : last - 1] = rows[middle - 1 : last - 1] + rows[first - 1 : middle - 1]
        self._join(rows)
        self._follow(
            lambda n: (
                n
                + (last - middle) * (first <= n < middle)
                - (middle - first) * (middle <= n < last)
            )
        )

    def _follow(self, moved: Callable[[int], int]) -> None:
        self.followed = {key: moved(line) for key, line in self.followed.items()}

    def _rows(self) -> list[str]:
        """Every one with a line end, the last too."""
        if self._split is None or self._split[0] is not self.text:
            text = self.text.removeprefix(BOM)
            rows = lines(text if text.endswith(("\n", "\r")) else text + newline_of(text))
            self._split = self.text, rows
        return self._split[1]

    def _join(self, rows: list[str]) -> None:
        text = BOM * self.text.startswith(BOM) + "".join(rows)
        if not self.text.endswith(("\n", "\r")):
            text = text.removesuffix("\n").removesuffix("\r")
        self.text, self._split = text, (text, rows)
