# Each target installs what it needs: Python packages into .venv, and Node and PostgreSQL into .tools.
PYTHON ?= python3
KILLS ?= 200
BIN := .venv/bin
VENV := .venv/.installed
NETWORK := deploy/local-network/node_modules/.package-lock.json
EXAMPLE := examples/typescript/node_modules/.package-lock.json
INDIGO_VERSION := v0.0.0-20260605210604-af2fec94f34c
INDIGO := .tools/indigo/$(INDIGO_VERSION).installed
# Tests also wait, so four processes keep two cores busy. One that has finished takes tests from the others.
SUITE = -q -n 4 --dist worksteal $(ARGS)
export PATH := $(CURDIR)/.tools/node/bin:$(PATH):$(CURDIR)/.tools/go/bin

.PHONY: demo network test coverage lint check-deploy bench bench-faults bench-tap interop systemd-test kill-test simulate clean
.PRECIOUS: .tools/%/.installed

demo: $(NETWORK)
	@$(BIN)/python -m deploy.demo

network: $(NETWORK)
	@$(BIN)/python -m deploy.local_network

# Without bytecode, each process compiles the tests and whatever was edited, and each new database its migrations.
test coverage: export PYTHONDONTWRITEBYTECODE :=

test: $(NETWORK) $(EXAMPLE) .tools/postgres/.installed
	$(BIN)/pytest $(SUITE)

coverage: $(NETWORK) $(EXAMPLE) .tools/postgres/.installed
	$(BIN)/coverage erase
	$(BIN)/coverage run -m pytest $(SUITE); status=$$?; \
		$(BIN)/coverage combine -q && $(BIN)/coverage html -q && $(BIN)/coverage report && exit $$status

lint: $(VENV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs promtool and systemd-analyze, which .ci/run installs.
check-deploy: $(VENV)
	promtool check rules deploy/alerts.yml
	promtool test rules tests/deploy/alerts_test.yml
	tests/deploy/verify-unit $(CURDIR)/$(BIN)/puzzling-worker

bench: $(NETWORK) .tools/postgres/.installed
	@$(BIN)/python -m tests.bench $(ARGS)

bench-faults: $(NETWORK) .tools/postgres/.installed
	@$(BIN)/python -m tests.bench --faults $(ARGS)

bench-tap: $(VENV) $(INDIGO)
	@tests/interop/loopback-only $(BIN)/python -m tests.bench.tap $(ARGS)

interop: $(NETWORK) $(INDIGO)
	tests/interop/loopback-only $(BIN)/pytest -q -rs tests/interop tests/end_to_end/test_arroba.py $(ARGS)

# Needs root, debootstrap and systemd-nspawn. The container has no network, so it is handed wheels for its Python.
systemd-test: $(NETWORK) .tools/debian.installed
	rm -rf .tools/wheels
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir .tools/wheels .
	$(BIN)/pip download --quiet --constraint constraints.txt --python-version 3.11 --only-binary :all: \
		--dest .tools/wheels .tools/wheels/*.whl
	tests/interop/loopback-only $(BIN)/pytest -q -rfEs tests/deploy/systemd $(ARGS)

kill-test: $(NETWORK) .tools/postgres/.installed
	KILLS=$(KILLS) $(BIN)/pytest -q -s --timeout=3600 tests/end_to_end/test_kill.py

# The order of a set must not change, or a seed would not give the same run twice.
simulate: $(VENV)
	@PYTHONHASHSEED=0 $(BIN)/python -m tests.simulation $(ARGS)

clean:
	rm -rf .venv .tools deploy/local-network/node_modules examples/typescript/node_modules

$(VENV): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[postgres,dev]'
	$(BIN)/python -m compileall -q worker
	touch $@

.tools/%/.installed: deploy/install_tool.py | $(VENV)
	$(BIN)/python -m deploy.install_tool $* $(@D)
	touch $@

# Debian 12, whose Python is 3.11.
.tools/debian.installed:
	rm -rf .tools/debian
	debootstrap --variant=minbase --include=systemd,python3-venv,procps bookworm .tools/debian
	touch $@

# Their SQLite driver needs a C compiler.
$(INDIGO): | $(if $(shell command -v go),,.tools/go/.installed)
	CGO_ENABLED=1 CC=$(CC) GOBIN=$(CURDIR)/$(@D) go install \
		$(patsubst %,github.com/bluesky-social/indigo/cmd/%@$(INDIGO_VERSION),collectiondir rainbow relay tap)
	touch $@

%/node_modules/.package-lock.json: %/package-lock.json .tools/node/.installed
	cd $* && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	touch $@
