"""Which of the installed libraries Reverie runs on, and which only develop it."""

from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def _required_by(name: str, extra: str = "") -> list[Requirement]:
    stated = map(Requirement, metadata.requires(name) or [])
    return [it for it in stated if not it.marker or it.marker.evaluate({"extra": extra})]


def _modules_of(packages: set[str]) -> set[str]:
    wanted = set(map(canonicalize_name, packages))
    return {
        module
        for module, providers in metadata.packages_distributions().items()
        if module.isidentifier() and wanted.intersection(map(canonicalize_name, providers))
    }


def direct_modules() -> set[str]:
    return _modules_of({it.name for it in _required_by("reverie")})


def development_modules() -> set[str]:
    """Libraries import some of these if they find them, which would put them in the bundle."""
    needed = [("reverie", "")]
    for package in needed:  # It grows as it is read.
        for it in _required_by(*package):
            needed += {(it.name, extra) for extra in ("", *it.extras)}.difference(needed)
    installed = {it.name for it in metadata.distributions()}
    return _modules_of(installed) - _modules_of({name for name, _ in needed})
