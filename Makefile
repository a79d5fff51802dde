# Each target makes the virtual environment and installs the pinned packages that it needs.

PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
BIN = .venv/bin
PIP = -m pip install --quiet --disable-pip-version-check
COMPILE = uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
PLOTLY = $(if $(shell command -v npm),plotly-basic/node_modules/.package-lock.json)

.PHONY: run site test quick lint bench messages pins

run: .venv/run.installed $(PLOTLY)
	$(BIN)/python -m app $(ARGS)

# Needs Node.js.
site: .venv/run.installed
	$(BIN)/python -m app site $(or $(ARGS),dist/site)

# In their own order the browser's long files run first, and the short ones then keep both cores busy to the end.
test: .venv/test.installed .venv/model.installed $(if $(shell command -v npm),node_modules/.package-lock.json) $(PLOTLY)
	$(BIN)/python -m tests.chromium
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder $(ARGS)

# About a minute on two cores: all but the tests that need a browser, a server or other programs, and a few long sweeps.
NOT_QUICK = browser site model hosting/test_clients.py hosting/test_replicas.py hosting/test_store.py \
	exports/test_libreoffice.py exports/test_renderers.py exports/test_scripts.py web/test_hostile.py \
	local/test_shell.py data/formats/test_labelled.py data/test_memory.py data/test_request_memory.py \
	panels/test_adding_a_panel.py
LONG_SWEEPS = an_option_that_it_does_not_declare or true_of_every_panel or test_no_panel_ or never_whole_in_memory \
	or every_panel_allows or shuffled_columns or every_export_button or every_chart_and_table or stored_with_more_memory
quick: .venv/test.installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(NOT_QUICK:%=--ignore tests/%) -k 'not ($(LONG_SWEEPS))' $(ARGS)

lint: .venv/lint.installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/hadolint Dockerfile
	npm run --silent lint
	$(if $(shell command -v actionlint),actionlint,@echo 'actionlint is not installed, so the workflow was not checked')

bench: .venv-bench/installed $(PLOTLY)
	.venv-bench/bin/python -m tests.chromium
	.venv-bench/bin/python -m benchmarks $(ARGS)

# Brings app/translations/*.po up to date with the text in the code and templates.
messages: .venv/run.installed
	$(BIN)/python -m tests.catalogs

# Needs uv. Delete the files first to move to newer versions.
pins:
	$(COMPILE) pyproject.toml --extra postgres -o requirements.txt
	for group in test model lint bench; do $(COMPILE) --group $$group -c requirements.txt -o requirements/$$group.txt; done

.venv/run.installed: requirements.txt
	$(if $(PYTHON),,$(error ROC Lab needs Python 3.11 or later))
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python $(PIP) -r requirements.txt
	touch $@

.venv/%.installed: requirements/%.txt .venv/run.installed
	$(BIN)/python $(PIP) -r $<
	touch $@

# The peers have an environment of their own: one needs pyarrow, which changes how pandas holds text.
.venv-bench/installed: requirements.txt requirements/bench.txt
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python $(PIP) -r requirements.txt -r requirements/bench.txt
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

# Without it, the Python package's larger Plotly is served. Its own script compresses it, so scripts are not ignored.
plotly-basic/node_modules/.package-lock.json: plotly-basic/package-lock.json
	-npm ci --prefix plotly-basic --no-audit --no-fund --fetch-retries=0
