PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4
# `make check` leaves these out, with the tests that are marked slow. Most of them load torch, or start processes.
SLOW_TESTS := training components model nn golden runs tools review/test_histories.py documents/test_pdf_ocr.py test_package.py

.PHONY: demo check test lint neo4j gpu-check

demo: .venv/installed
	$(BIN)/kgbuild run samples/corpus --out kg

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(PYTEST) -m "not slow" $(SLOW_TESTS:%=--ignore tests/%)

test: .venv/installed-dev
	$(PYTEST)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# It installs nothing, so that it runs with no network: it takes .venv if there is one, and else PYTHON.
gpu-check:
	$(or $(wildcard $(BIN)/python),$(PYTHON)) -m benchmarks.gpu_check $(OPTIONS)

neo4j: .venv/installed
	$(BIN)/python -m tools.neo4j_server

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
