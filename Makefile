PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
# The page's tests wait for half of their time, so two cores have room for five workers.
WORKERS := --numprocesses 5 --dist load --maxschedchunk 1
# Each process would otherwise compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve test test-browsers test-oldest test-windows lint lint-python lint-page prove soak bench

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --python .venv --editable ".[dev]"
	touch $@

node_modules/.ready: package.json
	npm install --no-audit --no-fund
	touch $@

serve: $(READY)
	$(BIN)/bj-server $(ARGS)

test: $(READY)
	$(BIN)/pytest $(WORKERS) $(ARGS)

.venv-old-chromium/.ready: $(READY)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv-old-chromium
	$(BIN)/uv pip install --quiet --python .venv-old-chromium --group old-chromium
	touch $@

test-browsers: .venv-old-chromium/.ready
	PATH="$(CURDIR)/.venv-tools/bin:$$PATH" xvfb-run --auto-servernum dbus-run-session -- \
		$(BIN)/pytest --numprocesses 2 tests/engines $(ARGS)

# These test the page's scripts or our own logic, and use no dependency in a way that the others do not.
OWN_LOGIC := tests/server/accounts tests/server/game tests/server/live tests/client/present \
	tests/client/coach/test_edge.py tests/client/coach/test_reasons.py \
	tests/end_to_end/test_soak.py tests/end_to_end/test_teaching.py

test-oldest: $(READY)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv-oldest
	$(BIN)/uv pip compile --quiet --python $(BIN)/python --resolution lowest-direct --extra ssh pyproject.toml >.venv-oldest/lowest.txt
	$(BIN)/uv pip install --quiet --compile-bytecode --python .venv-oldest --constraint .venv-oldest/lowest.txt --editable ".[dev]"
	.venv-oldest/bin/pytest --numprocesses 3 --dist worksteal -m "not page" $(addprefix --ignore ,$(OWN_LOGIC)) $(ARGS)

test-windows: $(READY)
	tests/windows/run $(ARGS)

lint: lint-python lint-page

# With one cache for all three systems, each run would throw the last one's away.
lint-python: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/lint-imports

lint-page: node_modules/.ready
	npm run --silent lint

prove: $(READY)
	$(BIN)/python -m tests.benchmarks.prove $(ARGS)

soak: $(READY)
	$(BIN)/python -m tests.benchmarks.soak $(ARGS)
	$(BIN)/python -m tests.benchmarks.thumb $(THUMB_ARGS)

bench: $(READY)
	$(BIN)/python -m tests.benchmarks.bench $(ARGS)
