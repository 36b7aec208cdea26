"""How often faces are found where they are, and where they are not."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from models.faces import scenes
from models.faces.bench import YUNET_FROM, Bench, share, warns
from models.faces.datasets import picture, rows, without_people
from primeter.analysis.face.alignment import BAND, Pixels
from primeter.domain.face import Part

Result = dict[str, Any]

_DISGUISED_EVERY = 6


class Tally:
    """Our detector with no hub model, and YuNet beside it."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._outcomes: defaultdict[str, defaultdict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))

    def add(self, rgb: Pixels, *groups: str, **others: bool) -> None:
        faces, _ = self._bench.alone.analyse(rgb)
        outcomes = {
            "found": bool(faces),
            "warned": warns(faces),
            "mouth_seen": bool(faces) and Part.MOUTH in faces[0].visible,
            "yunet": bool(len(self._bench.yunet.faces(rgb, YUNET_FROM))),
        }
        for group in groups:
            for name, outcome in (outcomes | others).items():
                self._outcomes[group][name].append(outcome)

    def result(self) -> Result:
        return {
            group: {"pictures": len(outcomes["found"])} | {name: share(each) for name, each in outcomes.items()}
            for group, outcomes in self._outcomes.items()
        }


def strips(data: Path, bench: Bench) -> Result:
    """One from each photo, the widths taking turns."""
    tally, rng = Tally(bench), np.random.default_rng(0)
    for number, row in enumerate(rows(data, "lfw", split="test")):
        rgb, width = picture(data / row["file"]), scenes.WIDTHS[number % len(scenes.WIDTHS)]
        tally.add(scenes.strip(rgb, bench.eyes(rgb), width, rng), "all", str(width))
    return tally.result()


def disguises(data: Path, bench: Bench) -> Result:
    tally, rng = Tally(bench), np.random.default_rng(0)
    for row in rows(data, "lfw", split="test")[::_DISGUISED_EVERY]:
        rgb = picture(data / row["file"])
        eyes = bench.eyes(rgb)
        tally.add(scenes.barred(rgb, eyes), "bar")
        tally.add(scenes.pixelated(rgb, eyes, 10), "pixelated")
        tally.add(scenes.turned(rgb, rng.uniform(0, 2 * np.pi)), "any_tilt")
    return tally.result()


def masks(data: Path, bench: Bench) -> Result:
    tally = Tally(bench)
    for row in rows(data, "mfr2"):
        rgb, group = picture(data / row["file"]), "masked" if row["masked"] == "1" else "unmasked"
        tally.add(rgb, group, found_with_hub_models=bool(bench.default.analyse(rgb)[0]))
    return tally.result()


def false_alarms(data: Path, bench: Bench) -> Result:
    """A few of these photos do show a face, on a screen or a label. They count as false alarms all the same."""
    tally = Tally(bench)
    for row in without_people(data, test=True):
        rgb, pets = picture(data / row["file"]), ["cats_and_dogs"] if row["category"] in ("cat", "dog") else []
        tally.add(rgb, "all", *pets, found_with_hub_models=bool(bench.default.analyse(rgb)[0]))
    return tally.result()


def fairness(data: Path, bench: Bench) -> Result:
    """Warning recall by labelled race and gender. The set is aligned, so its band needs no landmarks."""
    warned: dict[str, defaultdict[str, list[bool]]] = {"face": defaultdict(list), "band": defaultdict(list)}
    for row in rows(data, "utkface_adults", split="fairness"):
        rgb = picture(data / row["file"])
        for view, shown in (("face", rgb), ("band", rgb[BAND])):
            warned[view][f"{row['race']} {row['gender']}"].append(warns(bench.alone.analyse(shown)[0]))
    return {
        view: {
            "gap": round(float(np.ptp([np.mean(each) for each in groups.values()])), 4),
            "groups": {group: share(groups[group]) for group in sorted(groups)},
        }
        for view, groups in warned.items()
        if groups
    }
