"""The kinds of file that a vault holds, told by their names."""

from typing import Literal

FileKind = Literal[
    "note", "image", "audio", "video", "pdf", "canvas", "base", "drawing", "sql", "other"
]

_ENDINGS: dict[FileKind, tuple[str, ...]] = {
    "drawing": (".excalidraw", ".excalidraw.md"),
    "note": (".md",),
    "image": (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp", ".ico"),
    "audio": (".mp3", ".m4a", ".wav", ".ogg", ".opus", ".flac"),
    "video": (".mp4", ".webm", ".ogv", ".mov", ".mkv"),
    "pdf": (".pdf",),
    "canvas": (".canvas",),
    "base": (".base",),
    "sql": (".sql",),
}


def kind_of(path: str) -> FileKind:
    name = path.lower()
    return next((kind for kind, endings in _ENDINGS.items() if name.endswith(endings)), "other")
