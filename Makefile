# Needs Rust, Python 3.11 or later, and make. Everything else goes into $(VENV).
PYTHON ?= python3
VENV ?= .venv

RUN := $(VENV)/bin/python -m
INSTALL := $(RUN) pip install --quiet --disable-pip-version-check
# Work stealing keeps a file's tests together, so that its fixtures are seldom made twice.
PYTEST := OPENBLAS_NUM_THREADS=1 $(RUN) pytest -n logical --dist worksteal
# The tests start Python hundreds of times, and without bytecode each would compile it all again.
unexport PYTHONDONTWRITEBYTECODE
export PYO3_PYTHON := $(abspath $(VENV))/bin/python

# The folders are listed too, so that removing a file counts as a change.
NATIVE_SOURCES := Cargo.toml Cargo.lock build.rs pyproject.toml $(shell find src)

.PHONY: demo build test lint

demo: build
	@$(RUN) boardwright demo

build: $(VENV)/.built

test: build $(VENV)/.test-tools
	cargo test --quiet --locked
	$(RUN) compileall -q python
	$(PYTEST) $(PYTEST_FLAGS)

lint: $(VENV)/.lint-tools
	cargo fmt --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --quiet --locked --all-targets --all-features -- -D warnings
	cargo clippy --quiet --locked --manifest-path fuzz/Cargo.toml --target-dir target \
		--no-default-features -- -D warnings
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy

$(VENV)/.made:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	@touch $@

# The install is editable, so a change to the Python sources needs no build.
$(VENV)/.built: $(NATIVE_SOURCES) | $(VENV)/.made
	@echo "Compiling the engines, which takes a few minutes."
	$(INSTALL) --editable .
	@touch $@

# pip reads dependency groups from version 25.1.
$(VENV)/.%-tools: pyproject.toml | $(VENV)/.made
	$(INSTALL) 'pip>=25.1'
	$(INSTALL) --group $*
	@touch $@
