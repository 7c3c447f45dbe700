"""The layouts, and how each takes its tasks. Each is drawn by the web UI's `NAME.layout.tsx`."""

from typing import Literal

LAYOUTS: dict[str, Literal["grouped", "matrix", "flat"]] = {
    "board": "grouped",
    "list": "grouped",
    "eisenhower": "matrix",
    "timeline": "grouped",
    "calendar": "flat",
    "scatter": "flat",
    "heatmap": "flat",
}
