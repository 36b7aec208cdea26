"""What the face recipes' command lines share."""

import argparse
from pathlib import Path

import torch


def parser(description: str | None, out: Path | None = None) -> argparse.ArgumentParser:
    """Seeds torch too, so that a run can be repeated."""
    torch.manual_seed(0)
    made = argparse.ArgumentParser(description=description)
    made.add_argument("data", type=Path, help="a folder that holds lfw/ and utkface_adults/")
    made.add_argument("landmarks", type=Path, help="the file that models/faces/detector/landmarks.py writes")
    if out:
        made.add_argument("--out", type=Path, default=out)
    return made
