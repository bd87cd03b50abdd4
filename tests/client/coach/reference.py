"""The reference files, which lie beside the checkout where there are any."""

import csv
from pathlib import Path

import pytest

_FOLDER = Path(__file__).resolve().parents[4] / "shared" / "reference"


def reference_rows(file, rules):
    if not (_FOLDER / file).exists():
        pytest.skip(f"There is no {file} beside this checkout.")
    with (_FOLDER / file).open(encoding="utf-8", newline="") as lines:
        return [row for row in csv.DictReader(lines) if row["rules"] == rules]


def value_of(rank):
    return {"A": 1, "T": 10}.get(rank) or int(rank)
