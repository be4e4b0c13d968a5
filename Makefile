PYTHON ?= python3
BIN := .venv/bin
NPX := node_modules/.bin

.PHONY: run test test-long test-browsers test-install lint format bench picture browser

run: .venv/installed
	$(BIN)/lvqviz $(ARGS)

# In the files' own order the slow browser tests start first, and the quick ones fill the gaps.
test: browser
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder -m "not long" $(ARGS)

test-long: browser
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m long $(ARGS)

test-browsers: .venv/installed-test
	$(BIN)/pytest tests/browser/test_other_browsers.py $(ARGS)

test-install: browser
	$(BIN)/pytest tests/install $(ARGS)

lint: .venv/installed-lint node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(NPX)/biome ci --error-on-warnings
	$(NPX)/tsc

format: .venv/installed-lint node_modules/.package-lock.json
	$(BIN)/python -m tests.browser_types
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(NPX)/biome check --write

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

picture: browser
	$(BIN)/python -m benchmarks.picture

browser: .venv/installed-test
	$(BIN)/python -m tests.chromium

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("lvqviz needs Python 3.11+: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --requirement requirements.txt
	@touch $@

.venv/installed-%: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --requirement requirements.txt --editable '.[$*]'
	@touch $@ .venv/installed

node_modules/.package-lock.json: package-lock.json
	npm ci
