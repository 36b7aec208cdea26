PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
INSTALL := $(PIP) --editable
NPM := $(BIN)/python packaging/npm.py
WEB_SOURCES := $(shell find extension \( -name node_modules -o -name '.*' \) -prune -o -type f -print)

.PHONY: run setup test lint eval bench types browser

run: .venv/installed
	@$(BIN)/primeter

setup: .venv/installed
	@$(BIN)/primeter doctor --fix >&2

test: setup .venv/developing browser
	$(NPM) run build:stand-ins
	$(BIN)/python -m pytest

lint: .venv/developing
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPM) run lint

eval: setup .venv/developing
	@$(BIN)/python -m models.$(or $(NAME),$(error Name a model: make eval NAME=text DATA=folder)).evaluate "$(DATA)"

# NAME is check, archive, photos or linkage. DATA is optional: a folder with everyday_tweets/ or everyday/, to time real content.
bench: setup .venv/developing
	@for name in $(or $(NAME),check archive photos linkage); do $(BIN)/python -m benchmarks.$$name $(DATA) || exit; done

# After a change to the API.
types: .venv/developing
	$(BIN)/python -m primeter.api.schema | $(NPM) run types

browser: .venv/developing
	@command -v chromium >/dev/null || \
	  if [ "$$(id -u)" = 0 ] && [ -f /etc/debian_version ]; then apt-get update && apt-get install --yes chromium; \
	  else $(BIN)/playwright install chromium; fi

$(BIN)/python:
	@$(PYTHON) -m venv .venv

# Installing builds the extension too. Its output goes to stderr, which leaves stdout to the command that follows.
.venv/installed: pyproject.toml constraints.txt $(WEB_SOURCES) | $(BIN)/python
	@echo "Installing Primeter and building its extension. The first time takes a minute or two." >&2
	@$(INSTALL) . >&2
	@$(BIN)/python -m compileall -q server >&2
	@touch $@

.venv/developing: pyproject.toml constraints.txt | .venv/installed
	@$(INSTALL) '.[dev]' >&2
	@# Without its dependencies, which would put a second OpenCV over the headless one.
	@$(PIP) --no-deps insightface >&2
	@touch $@
