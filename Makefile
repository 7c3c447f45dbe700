# Every target does its own set-up. See docs/development.md.
PYTHON ?= python3
BIN := .venv/bin
SYSTEM := PYTHON=$(PYTHON) sh packaging/system_packages.sh
# Read through the environment, so that any folder name stays one word.
export REVERIE_RUN_VAULT := $(value VAULT)
unexport VAULT

.PHONY: install dev run test test-packages check format types docs bench app wheel

install: .venv/.installed
	@$(BIN)/python packaging/build_web.py
	@$(BIN)/python -m compileall -q -x /bundled/ backend desktop

run: install
	@$(SYSTEM) run
	@exec $(BIN)/reverie-app $${REVERIE_RUN_VAULT:+"$$REVERIE_RUN_VAULT"}

dev: install .venv/.installed-dev
	@$(BIN)/python -c 'import runpy; runpy.run_path("packaging/build_web.py")["install_node_packages"]()'

test: dev
	@$(SYSTEM) test
	$(BIN)/pytest -n 2 $(ARGS)

# Slow: it builds the bundle and installs the package, each for real, side by side.
test-packages: dev
	@$(SYSTEM) test
	$(BIN)/pytest -n 2 --dist loadfile -m packaged tests/packaged $(ARGS)

app: dev
	@$(SYSTEM) app
	$(BIN)/python packaging/build_app.py

wheel: install
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir dist .

check: dev types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports
	cd webui && npm run --silent check

format: dev
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .
	cd webui && npm run --silent format

types: .venv/.installed
	$(BIN)/python packaging/web_types.py > webui/src/api/types.ts

docs: dev
	$(BIN)/python -m tests.cli.reference

bench: dev
	@$(SYSTEM) test
	$(BIN)/python -m tests.benchmarks $(ARGS)

.venv/.installed: pyproject.toml
	@$(SYSTEM) build
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Reverie needs Python 3.11 or newer. Name one: make run PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
