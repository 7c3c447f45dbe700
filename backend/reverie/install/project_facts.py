"""What a project's own files say of it: its name, its stack and its commands."""

import json
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from reverie.install.code_tools import project_folders, text_or_nothing
from reverie.vault.location import Vault

# A manifest's language, and the test command that goes with it.
_MANIFESTS = {
    "pyproject.toml": ("Python", ""),
    "requirements.txt": ("Python", ""),
    "package.json": ("JavaScript", ""),
    "tsconfig.json": ("TypeScript", ""),
    "Cargo.toml": ("Rust", "cargo test"),
    "go.mod": ("Go", "go test ./..."),
    "Gemfile": ("Ruby", ""),
    "composer.json": ("PHP", ""),
    "pom.xml": ("Java (Maven)", "mvn test"),
    "build.gradle": ("Java (Gradle)", "gradle test"),
    "build.gradle.kts": ("Kotlin (Gradle)", "gradle test"),
    "Package.swift": ("Swift", "swift test"),
    "pubspec.yaml": ("Dart", ""),
    "mix.exs": ("Elixir", "mix test"),
    "CMakeLists.txt": ("C or C++ (CMake)", ""),
    "Dockerfile": ("Docker", ""),
}
_RUNNERS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
_USUAL_TASKS = ("install", "dev", "start", "run", "build", "test", "check", "lint", "format")
_MOST_LIBRARIES = 10
_MOST_LINES = 15


@dataclass
class ProjectFacts:
    name: str = ""
    description: str = ""
    stack: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)


def detect_facts(vault: Vault) -> ProjectFacts:
    facts = ProjectFacts()
    for folder in project_folders(vault):
        place, where = vault.root / folder, f" in `{folder}/`" if folder else ""
        commands = _make_targets(place)
        for manifest, (language, test) in _MANIFESTS.items():
            if not (place / manifest).is_file():
                continue
            package = _package(place / manifest)
            libraries = ", ".join(_libraries(package)[:_MOST_LIBRARIES])
            facts.stack.append(f"{language}{where}{': ' if libraries else ''}{libraries}")
            commands += [test] if test else _scripts(place, manifest, package)
            if not folder:
                facts.name = facts.name or _one_line(package.get("name"))
                facts.description = facts.description or _one_line(package.get("description"))
        facts.commands += [f"`{command}`{where}" for command in commands]
    facts.name = facts.name or vault.name
    facts.stack = list(dict.fromkeys(facts.stack))[:_MOST_LINES]
    facts.commands = facts.commands[:_MOST_LINES]
    return facts


def _one_line(value: object) -> str:
    return " ".join(value.split())[:300] if isinstance(value, str) else ""


def _package(file: Path) -> dict[str, Any]:
    """The part of a manifest that names the package. A broken one says nothing."""
    package: object = None
    with suppress(ValueError, RecursionError):
        if file.suffix == ".toml":
            data = tomllib.loads(text_or_nothing(file))
            own = data.get("project") or data.get("package")
            package = (
                {"dependencies": data.get("dependencies"), **own} if isinstance(own, dict) else {}
            )
        elif file.name in ("package.json", "composer.json"):
            package = json.loads(text_or_nothing(file))
    return package if isinstance(package, dict) else {}


def _libraries(package: dict[str, Any]) -> list[str]:
    listed = package.get("dependencies") or package.get("require")
    names = (
        (re.match(r"[\w@./-]+", str(it)) for it in listed)
        if isinstance(listed, dict | list)
        else ()
    )
    return list(dict.fromkeys(name[0] for name in names if name))


def _scripts(folder: Path, manifest: str, package: dict[str, Any]) -> list[str]:
    if manifest == "pyproject.toml":
        return ["pytest"] if "pytest" in text_or_nothing(folder / manifest) else []
    scripts = package.get("scripts") if manifest == "package.json" else None
    runner = next((name for lock, name in _RUNNERS.items() if (folder / lock).exists()), "npm")
    return [
        f"{runner} run {it}" for it in _USUAL_TASKS if isinstance(scripts, dict) and it in scripts
    ]


def _make_targets(folder: Path) -> list[str]:
    targets = re.findall(r"(?m)^([\w-]+):(?!=)", text_or_nothing(folder / "Makefile"))
    return [f"make {name}" for name in _USUAL_TASKS if name in targets]
