"""Runs one model on a GPU, in a process that exits when its work is done and takes torch with it."""

import os
import pickle
import pkgutil
import platform
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

_PATIENCE = 120  # seconds for one answer, the first of which waits for torch and the driver


def likely_device() -> str | None:
    """Judged without importing torch, which takes seconds. The worker finds out for certain."""
    if platform.system() == "Darwin":
        return "mps" if platform.machine() == "arm64" else None
    return "cuda" if shutil.which("nvidia-smi") else None


class GpuWorker:
    def __init__(self, loader: str, folder: Path, device: str) -> None:
        """`loader` is a `module:function` that takes the folder and the device, and gives a function of an array."""
        command = [sys.executable, "-P", "-m", __name__, loader, str(folder), device]
        self._lock = threading.Lock()
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )

    def run(self, given: NDArray[np.float32]) -> NDArray[np.float32] | None:
        """None once the worker has failed, for whatever reason: the caller then uses the CPU."""
        process = self._process
        with self._lock:
            if process.returncode is not None:
                return None
            assert process.stdin and process.stdout
            watchdog = threading.Timer(_PATIENCE, process.kill)
            watchdog.start()
            try:
                pickle.dump(given, process.stdin)
                process.stdin.flush()
                answer: NDArray[np.float32] = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._stop()
                return None
            finally:
                watchdog.cancel()
        return answer if np.isfinite(answer).all() else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()  # first, since a call that waits for it holds the lock
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        with suppress(OSError), self._process as process:
            process.kill()
        self._process.wait()


def main(loader: str, folder: str, device: str) -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # drivers and libraries print
    model = pkgutil.resolve_name(loader)(Path(folder), device)
    with suppress(EOFError):
        while True:
            pickle.dump(model(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
