"""How much recall makes of each note. Dreaming stores the weights; recall only reads them."""

import json
import zlib
from typing import NamedTuple

from reverie.formats.text import BOM, with_lf
from reverie.index.index import Index
from reverie.vault import location
from reverie.vault.scan import read_leniently

WEIGHTS = f"{location.LOCAL}/dream-weights.json"


class Weight(NamedTuple):
    factor: float
    checksum: str  # Of the text that was judged. Once that is edited, the weight is void.
    stamp: int = 0  # Spares reading a file that has not been touched.
    replaced_by: str = ""  # A consolidated note.


def checksum_of(text: str) -> str:
    return f"{zlib.crc32(with_lf(text.removeprefix(BOM)).encode()):08x}"


def weights_of(index: Index, paths: set[str]) -> dict[str, Weight]:
    """The weights of those paths that have one in force."""
    try:
        stored = json.loads(read_leniently(index.vault, index.vault.in_home(WEIGHTS)) or "{}")
        weights = {path: Weight(*stored[path]) for path in paths if path in stored}
        return {
            path: it._replace(factor=float(it.factor), replaced_by=str(it.replaced_by))
            for path, it in weights.items()
            if it.stamp == index.stamps.get(path)
            or it.checksum == checksum_of(read_leniently(index.vault, path))
        }
    except (ValueError, TypeError):  # The next dream writes the file afresh.
        return {}
