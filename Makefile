# Every target sets up what it needs in .venv. ARGS goes to its command: make run ARGS="--port 9000"

VENV := .venv
BIN := $(VENV)/bin
KERNEL := $(wildcard freecell/*/*.pyx freecell/*/*.pxd)
SET_UP := pyproject.toml setup.py requirements/pins.txt $(KERNEL)
QUICK := tests/freecell tests/worker tests/released tests/service/http

# Debian keeps nginx in /usr/sbin, which is not on every user's PATH.
export PATH := $(CURDIR)/$(BIN):$(PATH):/usr/sbin

.PHONY: help run test quick lint bench load pins clean
.NOTPARALLEL:

help: ## List the targets
	@sed -n 's/^\([a-z]*\):.*## /make \1	/p' Makefile

run: $(VENV)/run.ready ## Start the service
	$(BIN)/freecell-server $(ARGS)

test: $(VENV)/test.ready ## Run the tests
	@sh scripts/system-packages.sh redis-server nginx chromium git curl procps npm freecell-solver-bin \
		|| echo "THE TESTS THAT NEED THEM WILL BE SKIPPED." >&2
	$(BIN)/python -m pytest $(ARGS)

quick: $(VENV)/test.ready ## Run the tests that need no browser, install or broken server
	$(BIN)/python -m pytest $(QUICK) $(ARGS)

lint: $(VENV)/lint.ready ## Check style, types and import directions
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/cython-lint $(KERNEL)
	$(BIN)/mypy
	$(BIN)/lint-imports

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
	rm -rf $(VENV) build dist *.egg-info freecell/*/*.c freecell/*/*.so

$(VENV)/test.ready: EXTRAS := [test]
$(VENV)/bench.ready: EXTRAS := [bench]
$(VENV)/lint.ready: EXTRAS := [lint,test,bench]

$(VENV)/%.ready: $(SET_UP)
	@sh scripts/environment.sh $(VENV) "$(EXTRAS)"
	@touch $@
