"""The icon in each system's format, drawn from `assets/icon.svg`."""

import io
from pathlib import Path

import resvg_py
from PIL import Image
from project import BUILD, ROOT

SVG = ROOT / "assets/icon.svg"
SIZES = (16, 24, 32, 48, 64, 128, 256, 512)


def png(size: int) -> bytes:
    return bytes(resvg_py.svg_to_bytes(svg_path=str(SVG), width=size, height=size))


def icon_file(suffix: str) -> Path:
    """Write a Windows `ico` or a macOS `icns`, with each size drawn afresh."""
    largest, *others = (Image.open(io.BytesIO(png(size))) for size in (1024, *SIZES))
    BUILD.mkdir(exist_ok=True)
    file = BUILD / f"reverie.{suffix}"
    largest.save(file, append_images=others)
    return file
