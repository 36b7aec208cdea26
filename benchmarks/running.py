"""A real server on a throwaway store, and the timing of requests to it."""

import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

PRIMETER = Path(sys.executable).with_name("primeter")
PASSPHRASE = "a benchmark"


@dataclass(frozen=True)
class Running:
    api: httpx.Client
    folder: Path
    environment: dict[str, str]
    pid: int
    ready_seconds: float

    def time_check(self, text: str, account: str | None = None) -> float:
        started = time.perf_counter()
        self.api.post("/check", json={"text": text, "account": account}).raise_for_status()
        return time.perf_counter() - started


@contextmanager
def running() -> Iterator[Running]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        settings = {"PRIMETER_HOME": f"{folder}/home", "PRIMETER_PORT": str(port), "PRIMETER_PASSPHRASE": PASSPHRASE}
        environment, started = os.environ | settings, time.perf_counter()
        command: list[str | Path] = [PRIMETER, "--no-browser"]
        with (
            subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server,
            httpx.Client(base_url=f"http://127.0.0.1:{port}/api", timeout=600, trust_env=False) as api,
        ):
            try:
                secret = next(line for line in server.stdout or () if "#link=" in line).partition("#link=")[2].strip()
                api.headers["Authorization"] = (
                    f"Bearer {api.post('/sessions', json={'secret': secret}).json()['token']}"
                )
                yield Running(api, Path(folder), environment, server.pid, time.perf_counter() - started)
            finally:
                server.terminate()


def percentiles(seconds: list[float]) -> dict[str, float]:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return {
        name: round(1000 * value, 1) for name, value in (("p50", cuts[49]), ("p95", cuts[94]), ("max", max(seconds)))
    }
