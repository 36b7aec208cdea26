"""One update of the private learner, and the checks made meanwhile: `python -m benchmarks.learning`."""

import json
import os
import statistics
import time
from collections.abc import Iterator
from itertools import islice

import numpy as np
from filelock import FileLock, Timeout

from benchmarks.posts import posts
from benchmarks.running import Running, percentiles, running
from primeter.learning.personal.schedule import Course, Sample, Schedule, charge
from primeter.learning.personal.worker import in_worker

_UPDATES, _CELLS, _PATIENCE = 5, 384, 600
_DRAFT = {"text": "I was diagnosed with bipolar disorder", "network": "x", "account": "1", "audience": "public"}


def timings() -> dict[str, object]:
    texts, seconds = posts(None), []
    busy: list[float] = []
    with running() as server:
        server.api.put("/accounts/x/1", json={}).raise_for_status()
        server.time_check(next(texts), "1")
        idle = [_paced_check(server, text) for text in islice(texts, 200)]
        for number in range(1, _UPDATES + 1):
            for _ in range(Schedule().batch):
                server.api.post("/reactions", json={"reaction": "cancelled", "draft": _DRAFT}).raise_for_status()
            started = time.perf_counter()
            busy += _checks_until(server, number, texts)
            seconds.append(time.perf_counter() - started)
    return {
        "decision_to_weights_s": {"median": round(statistics.median(seconds), 2), "max": round(max(seconds), 2)},
        **_worker(),
        "check_at_rest_ms": percentiles(idle),
        "check_during_update_ms": percentiles(busy),
    }


def _checks_until(server: Running, updates: int, texts: Iterator[str]) -> Iterator[float]:
    """Until the weights are stored and the worker has gone."""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        yield _paced_check(server, next(texts))
        try:
            with FileLock(server.folder / "home/learner.lock", timeout=0):
                if server.api.get("/learner").json()["updates"] == updates:
                    return
        except Timeout:
            continue
    raise TimeoutError("The learner never updated")


def _paced_check(server: Running, text: str) -> float:
    time.sleep(0.03)
    return server.time_check(text, "1")


def _worker() -> dict[str, float]:
    samples = [Sample(key, key // Schedule().batch, key, 1, 0) for key in range(2 * Schedule().batch)]
    job = charge(Schedule(), Course(released=1), samples, np.zeros(_CELLS)).job
    before = sum(os.times()[2:4])
    with in_worker() as train:
        started = time.perf_counter()
        train(job)
        step = time.perf_counter() - started
    return {"training_step_ms": round(1000 * step, 1), "whole_worker_cpu_s": round(sum(os.times()[2:4]) - before, 2)}


if __name__ == "__main__":
    print(json.dumps(timings()))
