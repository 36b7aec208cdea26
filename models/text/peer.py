"""Presidio, the scanner that we compare with. README.md says how to install it."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from models.text.scoring import Stretch

_HERE = Path(__file__).parent
_PYTHON = _HERE.parents[1] / ".venv-peers" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


class PeerRun(NamedTuple):
    findings: list[list[Stretch]]
    singly: float
    """Seconds for all the texts, one call each."""
    bulk: float
    """Seconds through its batch engine."""


def presidio(texts: Sequence[str]) -> PeerRun | None:
    if not _PYTHON.exists():
        print("Presidio is left out: it is not installed in .venv-peers (see models/text/README.md).", file=sys.stderr)
        return None
    command = [str(_PYTHON), "-P", str(_HERE / "presidio_peer.py")]
    run = subprocess.run(command, input=json.dumps(texts), stdout=subprocess.PIPE, text=True, check=False)
    if run.returncode:
        print("Presidio is left out: it failed as shown above.", file=sys.stderr)
        return None
    return PeerRun(**json.loads(run.stdout))
