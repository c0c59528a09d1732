PYTHON ?= python3

.PHONY: demo table test

demo: .venv-demo/.installed
	.venv-demo/bin/fightlog demo

table: .venv-demo/.installed
	.venv-demo/bin/fightlog host $(ARGS)

test: .venv/.installed
	.venv/bin/python -m pytest -n auto

.venv-demo/.installed: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/python -m pip install --quiet --editable '.[server]'
	touch $@

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --editable '.[dev]'
	touch $@
