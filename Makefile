PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --dist loadgroup --ignore tests/live
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

# Without bytecode, every command and test would compile the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow test-live lint install dev

demo: install
	rm -rf runs/demo
	$(BIN)/biogasbench run --model builtin/reference --suite smoke --out runs/demo/reference
	$(BIN)/biogasbench run --model builtin/guesser --suite smoke --out runs/demo/guesser
	$(BIN)/biogasbench report runs/demo/reference runs/demo/guesser --out runs/demo/report

test: dev
	$(PYTEST) -m "not exhaustive"

test-slow: dev
	$(PYTEST) -m exhaustive

test-live: dev
	.ci/live

lint: dev
	.ci/lint

install: .venv/installed
dev: .venv/installed-dev

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing biogasbench into .venv; the first time takes a few minutes."
	$(INSTALL) .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) '.[dev,inspect,pyadm1]'
	touch $@
