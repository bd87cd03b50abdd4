PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: serve test lint prove soak bench

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

node_modules/.ready: package.json
	npm install --no-audit --no-fund
	touch $@

serve: $(READY)
	$(BIN)/bj-server $(ARGS)

test: $(READY)
	$(BIN)/pytest --numprocesses 4 $(ARGS)

lint: $(READY) node_modules/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

prove: $(READY)
	$(BIN)/python -m tests.benchmarks.prove $(ARGS)

soak: $(READY)
	$(BIN)/python -m tests.benchmarks.soak $(ARGS)

bench: $(READY)
	$(BIN)/python -m tests.benchmarks.bench $(ARGS)
