"""The files that the build puts inside the package: the web UI and `assets/`."""

from pathlib import Path

_BUNDLED = Path(__file__).parent.parent / "bundled"
WEB_UI = _BUNDLED / "web"
ASSETS = _BUNDLED / "assets"
REPOSITORY = _BUNDLED / "repository.txt"  # Only in the frozen app.
