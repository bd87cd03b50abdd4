PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
# The page's tests wait for two thirds of their time, so two cores have room for six workers.
WORKERS := --numprocesses 6 --dist load --maxschedchunk 1

.PHONY: serve test test-browsers test-oldest test-windows lint prove soak bench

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
	$(BIN)/pytest $(WORKERS) $(ARGS)

test-browsers: $(READY)
	PATH="$(CURDIR)/.venv-tools/bin:$$PATH" xvfb-run --auto-servernum dbus-run-session -- \
		$(BIN)/pytest --numprocesses 2 tests/engines $(ARGS)

# No Python dependency reaches the page's scripts or the rules of play.
test-oldest: $(READY)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv-oldest
	$(BIN)/uv pip compile --quiet --python $(BIN)/python --resolution lowest-direct --extra ssh pyproject.toml >.venv-oldest/lowest.txt
	$(BIN)/uv pip install --quiet --compile-bytecode --python .venv-oldest --constraint .venv-oldest/lowest.txt --editable ".[dev]"
	.venv-oldest/bin/pytest --numprocesses 4 --dist worksteal -m "not page" --ignore tests/server/game $(ARGS)

test-windows: $(READY)
	tests/windows/run $(ARGS)

lint: $(READY) node_modules/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/mypy --platform darwin
	$(BIN)/lint-imports
	npm run --silent lint

prove: $(READY)
	$(BIN)/python -m tests.benchmarks.prove $(ARGS)

soak: $(READY)
	$(BIN)/python -m tests.benchmarks.soak $(ARGS)
	$(BIN)/python -m tests.benchmarks.thumb $(THUMB_ARGS)

bench: $(READY)
	$(BIN)/python -m tests.benchmarks.bench $(ARGS)
