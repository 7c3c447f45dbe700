"""Text in the form that the full-text index splits into words, for notes and queries alike."""

import re
import unicodedata
from functools import cache

from reverie.formats.text import fold

# Scripts that put no spaces between words: Thai, Lao, Myanmar, Khmer, Japanese, Chinese; and Korean.
_UNSPACED = (
    (0x0E00, 0x0EFF),
    (0x1000, 0x109F),
    (0x1780, 0x17FF),
    (0x3005, 0x3007),
    (0x3041, 0x30FA),
    (0x30FC, 0x30FF),
    (0x3400, 0x9FFF),
    (0xAC00, 0xD7A3),
    (0x20000, 0x3FFFF),
)
_HUMP = r"[A-Z](?:(?<=[a-z0-9][A-Z])|(?<=[A-Z][A-Z])(?=[a-z]{2}))"
_SHAPES = bytes.maketrans(
    bytes([*range(48, 58), *range(97, 123), *range(65, 91)]), b"a" * 36 + b"A" * 26
)


def is_unspaced(character: str) -> bool:
    code = ord(character)
    return code >= 0x0E00 and any(low <= code <= high for low, high in _UNSPACED)


@cache
def _unspaced_runs() -> re.Pattern[str]:
    # Compiling this takes milliseconds, which a plain query should not pay.
    return re.compile("[" + "".join(f"{chr(low)}-{chr(high)}" for low, high in _UNSPACED) + "]+")


def _camel_case_parts(text: str) -> list[str]:
    shape = text.encode(errors="replace").translate(_SHAPES)  # Far quicker than the pattern.
    if b"aA" not in shape and b"AA" not in shape:
        return []
    words = dict.fromkeys(re.findall(r"(?<![A-Za-z0-9])[A-Za-z][a-z0-9]*+[A-Z][A-Za-z0-9]*", text))
    return [split for word in words if (split := re.sub(_HUMP, r" \g<0>", word)) != word]


def _spelled_out(text: str) -> str:
    """C++ and C# would otherwise both be C."""
    if "++" in text:
        text = re.sub(r"(?i)\b([cg])\+\+", r"\1plusplus ", text)
    if "#" in text:
        text = re.sub(r"#(?<=\b[CcFf]#)(?!\w)", "sharp", text)
    return text


def _prepared(text: str, *, with_last_letter: bool) -> str:
    def pairs(run: re.Match[str]) -> str:
        count = len(run[0]) if with_last_letter else max(1, len(run[0]) - 1)
        return f" {' '.join([run[0][at : at + 2] for at in range(count)])} "

    text = " ".join([_spelled_out(text), *_camel_case_parts(text)])
    return text if text.isascii() else _unspaced_runs().sub(pairs, fold(text))


def searchable(text: str) -> str:
    """Unspaced scripts become overlapping pairs, so each letter starts one word."""
    return _prepared(text, with_last_letter=True)


def words_of(query: str) -> list[str]:
    prepared = _prepared(query, with_last_letter=False).lower()
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in prepared).split()
