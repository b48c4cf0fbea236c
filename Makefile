# Needs only Python 3.11 or later. Choose one with `make PYTHON=python3.12 ...`.
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run test lint install pins

run: $(INSTALLED)
	@exec $(BIN)/solaris serve --demo $(if $(PORT),--port $(PORT))

test: $(INSTALLED)
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "Solaris needs Python 3.11 or later, and $(PYTHON) is older or missing." >&2; \
	  echo "Install a newer one, and name it if need be: make PYTHON=python3.12" >&2; exit 1; }
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing Solaris and its dependencies into .venv"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check \
	  --constraint constraints.txt --editable '.[dev]'
	@touch $@

# Rewrites constraints.txt from what .venv holds.
pins:
	{ echo '# The versions that are tested. `make pins` rewrites this file.'; \
	  $(BIN)/python -m pip freeze --exclude-editable; } > constraints.txt
