PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: serve test lint prove soak bench

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

serve: $(READY)
	$(BIN)/bj-server $(ARGS)

test: $(READY)
	$(BIN)/pytest --numprocesses 4 $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

prove: $(READY)
	$(BIN)/python -m tests.benchmarks.prove $(ARGS)

soak: $(READY)
	$(BIN)/python -m tests.benchmarks.soak $(ARGS)

bench: $(READY)
	$(BIN)/python -m tests.benchmarks.bench $(ARGS)
