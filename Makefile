PYTHON ?= python3
BIN := .venv/bin
PIP := -m pip install --quiet --disable-pip-version-check
UV := $(BIN)/uv pip install --quiet
EXTRAS := $(addprefix --extra ,dask langchain mcp openai-agents postgres pydantic-ai serve)
EVERYTHING := --editable . --requirements pyproject.toml $(EXTRAS) --group dev
CREWAI_TESTS := $(addprefix tests/adapters/test_,crewai.py conformance.py examples.py)
VERCEL := tests/gateway/vercel
NODE_MODULES := $(if $(shell command -v npm),$(VERCEL)/node_modules)

# pip installs this, not uv, so that it is the CPU build wherever pip is set up to find one.
TORCH ?= torch==2.13.0

# accuracy.py and unseen.py measure no speed, and are run by themselves.
BENCHMARKS := $(filter-out accuracy% unseen,$(sort $(basename $(notdir $(wildcard benchmarks/*.py)))))
WITH_DATA := audit boundary gate interruptions ledger planted prose readers step weigh
WITH_PEERS := boundary gate prose step weigh
data = $(if $(and $(DATA),$(filter $*,$(WITH_DATA))),--data '$(DATA)')

.PHONY: demo dev test test-models test-lowest lint bench bench-crewai $(BENCHMARKS:%=bench-%)
# Benchmarks that ran side by side would spoil each other's timings.
.NOTPARALLEL:

demo: .venv/.base  ## Audit a bundled trace and its clean twin
	@$(BIN)/firsthand audit examples/traces/invented.otlp.json; test $$? -eq 1
	@echo
	@$(BIN)/firsthand audit examples/traces/clean.otlp.json

dev: .venv/.dev .venv-crewai/.dev $(NODE_MODULES)  ## Install every extra and the tools for development

test: dev  ## Run the tests. CrewAI needs an older MCP SDK, so it has an environment of its own
	$(BIN)/pytest -q -n auto --dist loadfile
	.venv-crewai/bin/pytest -q $(CREWAI_TESTS)

test-models: .venv/.dev .venv-models/.dev  ## Run the tests that need a small real model
	FIRSTHAND_TRANSFORMERS=$(CURDIR)/.venv-models/bin/transformers $(BIN)/pytest -q -m real_model

test-lowest: .venv-lowest/.dev $(NODE_MODULES)  ## Run the tests on the lowest versions that are declared
	.venv-lowest/bin/pytest -q -n auto --dist loadfile

lint: .venv/.dev  ## Check style, types and layers
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(BENCHMARKS:%=bench-%) bench-crewai  ## The speed figures. DATA is the folder of public data

$(addprefix bench-,$(filter-out $(WITH_PEERS),$(BENCHMARKS))): bench-%: .venv/.dev
	$(BIN)/python benchmarks/$*.py $(data)

$(WITH_PEERS:%=bench-%): bench-%: .venv-peers/.dev
	.venv-peers/bin/python benchmarks/$*.py $(data)

bench-crewai: .venv-crewai/.dev
	.venv-crewai/bin/python benchmarks/protect.py crewai --rounds 6

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python $(PIP) --editable .
	$(BIN)/python -m compileall -q src  # As pip does for an install that is not editable.
	@touch $@

$(BIN)/uv: | .venv/.base
	$(BIN)/python $(PIP) uv

.venv/.dev: .venv/.base | $(BIN)/uv
	$(UV) --python .venv $(EVERYTHING)
	@touch $@

.venv-crewai/.dev: pyproject.toml | $(BIN)/uv
	$(PYTHON) -m venv .venv-crewai
	$(UV) --python .venv-crewai --editable '.[crewai]' --group test
	@touch $@

$(VERCEL)/node_modules: $(VERCEL)/package.json
	cd $(VERCEL) && npm install --silent --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@

# Each declared lower bound becomes a pin, so one that cannot be installed is an error.
.venv-lowest/.dev: pyproject.toml | $(BIN)/uv
	$(PYTHON) -m venv --clear --without-pip .venv-lowest
	$(BIN)/uv pip compile --quiet --python .venv-lowest --resolution lowest-direct --no-deps \
		$(EXTRAS) pyproject.toml --output-file .venv-lowest/pins.txt
	$(UV) --python .venv-lowest --constraints .venv-lowest/pins.txt $(EVERYTHING)
	@touch $@

.venv-models/.dev: pyproject.toml | $(BIN)/uv
	$(PYTHON) -m venv .venv-models
	.venv-models/bin/python $(PIP) '$(TORCH)'
	$(UV) --python .venv-models --group models
	@touch $@

.venv-peers/.dev: pyproject.toml | $(BIN)/uv
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python $(PIP) '$(TORCH)'
	$(UV) --python .venv-peers --editable '.[nli]' --group peers
	@touch $@
