"""Reads the image sets of a data folder: `lfw`, `utkface_adults`, `mfr2` and `everyday`, each with an `index.csv`."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from primeter.analysis.face.alignment import Pixels

Row = dict[str, str]

_WITH_PEOPLE = frozenset({"group_of_people", "protest", "sport", "id_specimen"})


class Pair(NamedTuple):
    first: Path
    second: Path
    same: bool


def rows(data: Path, name: str, **wanted: str) -> list[Row]:
    """Empty where the set is absent. `file` is relative to the data folder."""
    index = data / name / "index.csv"
    if not index.exists():
        return []
    with index.open(newline="") as lines:
        return [
            row | {"file": f"{name}/{row['file']}"} for row in csv.DictReader(lines) if wanted.items() <= row.items()
        ]


def without_people(data: Path, *, test: bool) -> list[Row]:
    """Odd-numbered photos are for testing, and the others for training."""
    return [
        row
        for row in rows(data, "everyday")
        if row["category"] not in _WITH_PEOPLE and (Path(row["file"]).stem[-1] in "13579") == test
    ]


def pairs(data: Path) -> list[Pair]:
    """Those of LFW's `pairs.txt` whose photos are both there."""
    listing = data / "lfw/pairs.txt"
    files = {(row["identity"], row["number"]): data / row["file"] for row in rows(data, "lfw")}
    found = []
    for fields in map(str.split, listing.read_text().splitlines() if listing.exists() else ()):
        if same := len(fields) == 3:
            fields.insert(2, fields[0])
        if len(fields) == 4 and (a := files.get((fields[0], fields[1]))) and (b := files.get((fields[2], fields[3]))):
            found.append(Pair(a, b, same))
    return found


def picture(path: Path) -> Pixels:
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))
