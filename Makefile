PYTHON ?= python3
BIN := .venv/bin
BENCHMARKS ?= engine workbench carts classroom marking deleting exporting

.PHONY: run test lint format translations bench pictures portable

run: .venv/app
	$(BIN)/chainlab

test: .venv/dev node_modules/installed
	$(BIN)/python -m compileall -q dashboard learning model presets translations
	$(BIN)/python -c "from model.simulate import warm_up; warm_up()"
	$(BIN)/python -m pytest -n 2 --dist loadfile --no-loadscope-reorder

lint: .venv/dev node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m translations.update --check
	npm run --silent lint

format: .venv/dev node_modules/installed
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	npm run --silent format

translations: .venv/app
	$(BIN)/python -m translations.update

bench: .venv/dev
	status=0; for name in $(BENCHMARKS); do $(BIN)/python -m tests.benchmarks.$$name || status=1; done; exit $$status

pictures: .venv/dev
	$(BIN)/python -m tests.pictures $(NAMES)

portable: .venv/dev
	$(BIN)/python deploy/portable/build.py $(SYSTEM)

.venv/app: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/dev: .venv/app tests/install-tools.sh
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	sh tests/install-tools.sh $(BIN)/python
	touch $@

node_modules/installed: package.json | .venv/dev
	npm install --silent --no-audit --no-fund
	touch $@
