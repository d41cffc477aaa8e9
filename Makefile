# Every target sets up what it needs in .venv. ARGS goes to its command: make run ARGS="--port 9000"

VENV := .venv
BIN := $(VENV)/bin
KERNEL := $(wildcard freecell/*/*.pyx freecell/*/*.pxd)
SET_UP := pyproject.toml setup.py requirements/pins.txt $(KERNEL)
WASM_PACKAGES := npm clang lld wasi-libc libclang-rt-dev-wasm32
NODE_TOOLS := client/node_modules/.bin
# Tests that start servers spend much of their time waiting, so there are more processes than cores.
PYTEST := $(BIN)/python -m pytest --numprocesses $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1) \
	--maxprocesses 8 --dist loadfile
SKIP_WARNING := echo "THE TESTS THAT NEED THEM WILL BE SKIPPED." >&2

# Debian keeps nginx in /usr/sbin, which is not on every user's PATH.
export PATH := $(CURDIR)/$(BIN):$(PATH):/usr/sbin

# The tests start hundreds of processes, and each would otherwise compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help run test test-slow test-lowest test-all lint wheel js bench load pins clean
.NOTPARALLEL:

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /make \1	/p' Makefile

run: $(VENV)/run.ready ## Start the service
	$(BIN)/freecell-server $(ARGS)

test: $(VENV)/test.ready ## Run the tests, except the slow ones
	@sh scripts/system-packages.sh redis-server nginx chromium-headless-shell procps curl \
		freecell-solver-bin gettext || $(SKIP_WARNING)
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: $(VENV)/test.ready ## Run the slow tests
	@sh scripts/system-packages.sh redis-server nginx chromium-headless-shell procps curl \
		freecell-solver-bin firefox-esr git $(WASM_PACKAGES) || $(SKIP_WARNING)
	$(PYTEST) -m slow $(ARGS)

test-lowest: $(VENV)/run.ready ## Run the quick tests with the lowest versions that we allow
	$(BIN)/python scripts/lowest_pins.py > $(VENV)/lowest.txt
	PINS=$(VENV)/lowest.txt $(MAKE) test VENV=$(VENV)-lowest

test-all: test test-slow test-lowest ## Run every test

lint: $(VENV)/lint.ready client/node_modules/ready ## Check style, types and import directions
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/cython-lint $(KERNEL) client/wasm/*.pyx
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NODE_TOOLS)/biome ci --error-on-warnings
	$(BIN)/python -m client.tools --types-only
	$(NODE_TOOLS)/tsc --project client

wheel: $(VENV)/run.ready ## Build one wheel for Python 3.11 and later into dist/
	rm -rf build # It may hold files that have since been deleted.
	$(BIN)/python -m pip wheel --quiet --no-deps --no-build-isolation --wheel-dir dist .

js: $(VENV)/run.ready client/node_modules/ready ## Pack the JavaScript package into dist/
	@sh scripts/system-packages.sh $(WASM_PACKAGES)
	$(BIN)/python -m client.tools $(ARGS)

bench: $(VENV)/bench.ready ## Measure the engine beside Freecell Solver
	@sh scripts/system-packages.sh freecell-solver-bin
	$(BIN)/python -m benchmarks.engine $(ARGS)

load: $(VENV)/test.ready ## Measure the service under load
	@sh scripts/system-packages.sh redis-server wrk nginx procps
	$(BIN)/python -m benchmarks.load $(ARGS)

pins: $(VENV)/run.ready ## Bring the pinned versions in line with pyproject.toml
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml requirements/build.txt --all-extras --universal \
		--python-version 3.11 --no-annotate --custom-compile-command "make pins" \
		--quiet --output-file requirements/pins.txt $(ARGS)

clean: ## Remove the environment and the built kernel
	rm -rf $(VENV) $(VENV)-lowest build dist *.egg-info freecell/*/*.so
	rm -rf client/node_modules client/generated client/dist

client/node_modules/ready: client/package-lock.json
	@sh scripts/system-packages.sh npm
	npm ci --prefix client --ignore-scripts --no-audit --no-fund
	@touch $@

$(VENV)/test.ready: EXTRAS := [test]
$(VENV)/bench.ready: EXTRAS := [bench]
$(VENV)/lint.ready: EXTRAS := [lint,test,bench]

$(VENV)/%.ready: $(SET_UP)
	@sh scripts/environment.sh $(VENV) "$(EXTRAS)"
	@touch $@
