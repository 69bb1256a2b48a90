PYTHON ?= python3
BIN := .venv/bin
CREWAI_TESTS := $(addprefix tests/adapters/test_,crewai.py conformance.py examples.py)
EXTRAS := dask,langchain,mcp,openai-agents,postgres,pydantic-ai,serve

.PHONY: demo dev test test-models test-lowest lint bench

demo: .venv/.base  ## Audit a bundled trace and its clean twin
	@$(BIN)/firsthand audit examples/traces/invented.otlp.json; test $$? -eq 1
	@echo
	@$(BIN)/firsthand audit examples/traces/clean.otlp.json

dev: .venv/.dev .venv-crewai/.dev  ## Install every extra and the tools for development

test: dev  ## Run the tests. CrewAI needs an older MCP SDK, so it has an environment of its own
	$(BIN)/pytest -q -n auto --dist loadfile
	.venv-crewai/bin/pytest -q $(CREWAI_TESTS)

test-models: .venv/.dev .venv-models/.dev  ## Run the tests that need a small real model
	FIRSTHAND_TRANSFORMERS=.venv-models/bin/transformers $(BIN)/pytest -q -m real_model

bench: .venv/.dev  ## Reproduce the speed figures. DATA names the folder of public data sets
	for name in $(BENCHMARKS); do echo "== $$name"; $(BIN)/python benchmarks/$$name.py $(if $(DATA),--data $(DATA)) || exit; done

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: .venv/.base
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip install --quiet --python .venv --editable '.[$(EXTRAS)]' --group dev
	@touch $@

.venv-crewai/.dev: .venv/.dev
	$(PYTHON) -m venv .venv-crewai
	$(BIN)/uv pip install --quiet --python .venv-crewai --editable '.[crewai]' --group test
	@touch $@
