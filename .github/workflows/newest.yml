# pyproject.toml bounds the libraries whose private parts we use. When this passes, a bound can be raised.
name: Newest releases

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - run: python -m pip install --editable ".[dev]"
      # pip warns that these break the bounds, and installs them.
      - run: python -m pip install --upgrade asyncssh prompt_toolkit websockets
      - run: python -m pytest --numprocesses 4 --dist worksteal --need-chromium -r fEs
