"""The files that are given in full: the core, and pinned notes."""

import re
from collections.abc import Iterable

from reverie.errors import FormatError
from reverie.formats.frontmatter import body_start
from reverie.formats.markup import marks, without_comments
from reverie.formats.text import with_lf
from reverie.memory.core import CoreFile
from reverie.snapshot.sections import kilobytes, size_of
from reverie.vault.files import read_text
from reverie.vault.location import Vault

# One that stands between blank lines takes the second with it.
_COMMENT = re.compile(r"(?m)^((?<=\n\n))? {0,3}<!--(?:(?!<!--|-->)[\s\S])*+-->[ \t]*\n?(?(1)\n?)")


def body_of(vault: Vault, path: str) -> str:
    """Without properties, or the comments that a reader would not see either."""
    text = read_text(vault.resolve(path)) or ""
    body = without_comments(with_lf(text[body_start(text) :]))
    if "<!--" not in body:
        return body.strip()
    parts, position = [], 0
    for fence in (mark for mark in marks(body) if mark.kind == "fence"):
        parts += [_COMMENT.sub("", body[position : fence.start]), body[fence.start : fence.end]]
        position = fence.end
    return "".join([*parts, _COMMENT.sub("", body[position:])]).strip()


class WholeTexts:
    """Hands out files' texts until `room` bytes are used."""

    def __init__(self, vault: Vault, room: int) -> None:
        self._vault = vault
        self.room = room
        self.given: list[str] = []

    def block(self, title: str, path: str) -> str:
        try:
            body = body_of(self._vault, path)
        except FormatError as error:
            body = f"[Not loaded, because {error.cause}. Tell the user.]"
        if (size := size_of(body)) > self.room:
            start = body.encode()[: max(self.room, 0)].decode(errors="ignore")
            body = f"{start}\n[Cut here: the snapshot is full. The file has {kilobytes(size)}.]"
        else:
            self.given.append(path)
        block = f"### {title} (`{path}`)\n{body}".rstrip()
        self.room -= size_of(block)
        return block

    def core(self, files: Iterable[CoreFile]) -> str:
        blocks = [self.block(file.title, file.path) for file in files if file.in_full]
        if not blocks:
            return "## Core\n\nThere are no core files yet. `reverie setup` adds them."
        return "\n\n".join(["## Core", *blocks])
