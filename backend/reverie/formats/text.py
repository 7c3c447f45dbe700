"""Lines, line ends, shortened text, and names compared as people mean them."""

import re
import unicodedata
from functools import lru_cache

from reverie.errors import FormatError

BOM = "\ufeff"
NO_BREAK_SPACE = "\u00a0"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LINE_END = re.compile(r"\r\n|\r|\n")
_DEVICE_NAMES = r"con|prn|aux|nul|com\d|lpt\d"
_CONFLICT = r"(?m)^\ufeff?(?:<{7}|>{7})(?: |\r?$)"
_LONGEST_STEM_BYTES = 160


def lines(text: str) -> list[str]:
    """Lines with their ends. Unlike `splitlines`, only CR and LF end one."""
    return _LINE.findall(text)


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def newline_of(text: str) -> str:
    first = _LINE_END.search(text)
    return first[0] if first else "\n"


def line_number(text: str, position: int) -> int:
    return with_lf(text[:position]).count("\n") + 1


def line_start(text: str, position: int) -> int:
    after_lf = text.rfind("\n", 0, position) + 1
    return max(after_lf, text.rfind("\r", after_lf, position) + 1)


def line_end(text: str, position: int) -> int:
    """Where the line's own characters stop, before its line end."""
    end = _LINE_END.search(text, position)
    return end.start() if end else len(text)


def next_line(text: str, position: int) -> int:
    end = _LINE_END.search(text, position)
    return end.end() if end else len(text)


def refuse_conflict_markers(text: str, end: int | None = None) -> None:
    if "<<<<<<<" in text and (marker := re.search(_CONFLICT, text[:end])):
        cause = "it has git conflict markers; keep one side and delete the markers"
        raise FormatError(cause, line_number(text, marker.start()))


_ASCII_BREAKS = [it if it.isalnum() else " " for it in map(chr, range(128))]


def fold(text: str) -> str:
    """The form in which text is compared: no letter case, no accents."""
    if text.isascii():
        return text.lower()
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).replace("\u0131", "i")


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Lower-case words joined by dashes. Latin letters lose accents; other scripts stay whole."""
    if text.isascii():
        return "-".join(text.lower().translate(_ASCII_BREAKS).split())
    decomposed = unicodedata.normalize("NFKD", text).lower().replace("\u0131", "i")
    letters = unicodedata.normalize("NFC", re.sub("(?<=[a-z])[\u0300-\u036f]+", "", decomposed))
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    return "-".join(word for word in spaced.split() if any(c.isalnum() for c in word))


def file_stem(title: str) -> str:
    """A name for a new file that is valid on every system."""
    stem = slug(title).encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore").rstrip("-")
    return f"{stem}-note" if re.fullmatch(_DEVICE_NAMES, stem) else stem or "untitled"


def split_commas(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def clipped(text: str, length: int) -> str:
    """At most `length` characters, less any half of a surrogate pair, which no file can hold."""
    text = text if len(text) <= length else text[: length - 1].rstrip() + "…"
    return text.encode(errors="replace").decode()


def one_line(text: str, length: int = 300) -> str:
    return clipped(" ".join(text[: length * 4].split()), length)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
