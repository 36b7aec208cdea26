"""False accepts within each group of the fairness set: python -m models.faces.encoder.strangers DATA"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import numpy as np

from models.faces.datasets import picture, rows
from primeter.analysis.face.alignment import BAND, aligned
from primeter.analysis.face.detector import EyeDetector
from primeter.analysis.face.eye_encoder import EyeEncoder

_LEVELS = (EyeEncoder.THRESHOLD, 0.44, 0.5)


def false_accepts(data: Path) -> dict[str, dict[float, float]]:
    """UTKFace names nobody, so the few pairs that do show one person count as false accepts too."""
    detector, encoder, groups = EyeDetector(), EyeEncoder(), defaultdict(list)
    for row in rows(data, "utkface_adults", split="fairness"):
        rgb = picture(data / row["file"])
        for sighting in detector.detect(rgb)[:1]:
            groups[f"{row['race']} {row['gender']}"].append(encoder.embed(aligned(rgb, sighting.eyes)[BAND]))
    cosines = {name: np.inner(each, each)[np.triu_indices(len(each), 1)] for name, each in sorted(groups.items())}
    return {
        name: {level: round(float(np.mean(each >= level)), 4) for level in _LEVELS} for name, each in cosines.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds utkface_adults/")
    print(json.dumps(false_accepts(parser.parse_args().data)))


if __name__ == "__main__":
    main()
