"""Scores the eye detector, the matchers and the rebuilt faces through the product's own code."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import cv2

from models.faces import finding
from models.faces.bench import Bench
from models.faces.verifying import verification

_MEASURES = {
    "strips": finding.strips,
    "masks": finding.masks,
    "disguises": finding.disguises,
    "false_alarms": finding.false_alarms,
    "fairness": finding.fairness,
    "verification": verification,
}
_SKIPPED = {"skipped": "its set is absent"}
_HEADLINES = {
    "eye_strip_recall": ("strips", "all", "found"),
    "masked_face_recall": ("masks", "masked", "found"),
    "false_alarm_rate": ("false_alarms", "all", "found"),
    "eye_verification": ("verification", "band_against_face", "default"),
}


def evaluate(data: Path, bench: Bench) -> dict[str, Any]:
    results: dict[str, Any] = {"analyser": bench.default.version}
    for name, measure in _MEASURES.items():
        print(f"Measuring {name}", file=sys.stderr)
        results[name] = measure(data, bench) or _SKIPPED
    return {name: results[a].get(b, {}).get(c) for name, (a, b, c) in _HEADLINES.items()} | results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of image sets, as README.md describes")
    data = parser.parse_args().data
    if not data.is_dir():
        parser.error(f"{data} is not a folder")
    from models.faces import rebuilding  # it imports torch, which the rest does without

    cv2.setNumThreads(0)
    results = evaluate(data, Bench())
    print("Measuring rebuilt faces", file=sys.stderr)
    rebuilt = rebuilding.evaluate(data) or _SKIPPED
    print(json.dumps({"psnr": rebuilt.get("psnr"), "ssim": rebuilt.get("ssim")} | results | {"rebuilding": rebuilt}))


if __name__ == "__main__":
    main()
