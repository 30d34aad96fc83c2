# `make run` and `make test` do their own set-up.

HOST ?= 0.0.0.0
PORT ?= 8000
# Some shells export HOST as the machine's name, which is no choice of an address.
ifeq ($(origin HOST)$(HOST),environment$(shell hostname))
HOST := 0.0.0.0
endif

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run client test quick check bench soak oldest compatible constraints programs

run: .venv/.run
	$(BIN)/tablee serve --host $(HOST) --port $(PORT)

# Builds static/src into static/built, which is committed so that a server needs no Node.
client: node_modules/.package-lock.json
	npm run --silent build

test: programs .venv/.dev client
	npm test --silent
	$(BIN)/python -m compileall -q app engine  # For the many servers that the tests start.
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder $(ARGS)

quick: .venv/.dev node_modules/.package-lock.json
	npm test --silent
	$(BIN)/pytest --numprocesses 2 tests/model tests/engine $(ARGS)

check: programs .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

bench: programs .venv/.dev bench/peer/node_modules/.package-lock.json
	$(BIN)/python -m bench.rules
	$(BIN)/python -m bench.deals
	$(BIN)/python -m bench.thinking
	$(BIN)/python -m bench.hand
	$(BIN)/python -m bench.rude
	$(BIN)/python -m bench.idle
	$(BIN)/python -m bench.large
	$(BIN)/python -m bench.play_now
	$(BIN)/python -m bench.load $(ARGS)

soak: programs .venv/.dev
	SOAK=1 $(BIN)/pytest --timeout 0 tests/engine tests/training tests/model/test_machine.py tests/browser/test_machine.py tests/web/test_openapi.py
	$(BIN)/python -m bench.soak $(ARGS)

# A rated game, a push, a mail and the commands, on the lowest versions that pyproject.toml allows.
oldest: programs .venv/.dev
	sh scripts/test-oldest.sh tests/test_whole_game.py tests/cli tests/profiles/test_transport.py

# Many more tests on those versions, and the compose file. It needs Docker Compose 2.
compatible: programs .venv/.dev
	sh scripts/test-oldest.sh --ignore tests/web/test_openapi.py $(ARGS) tests/admin tests/cli \
		tests/model/test_names.py tests/model/test_pairing.py tests/profiles tests/web \
		tests/storage/test_migrations.py tests/storage/test_cluster.py
	sh scripts/check-compose.sh

# Pins the newest versions that pyproject.toml allows.
constraints:
	rm -rf .venv
	sh scripts/make-venv.sh
	$(BIN)/python -m pip install --quiet --editable '.[cluster,dev]'
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

programs:
	@sh scripts/install-programs.sh

$(BIN)/pip:
	@sh scripts/make-venv.sh

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable '.[cluster,dev]'
	@touch $@ .venv/.run

node_modules/.package-lock.json: package-lock.json | programs
	npm ci --silent

bench/peer/node_modules/.package-lock.json: bench/peer/package-lock.json | programs
	cd bench/peer && npm ci --silent --ignore-scripts
