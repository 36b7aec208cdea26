"""Which models are ready on this computer, and the one explicit step that gets the others."""

import json
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from primeter.domain.errors import PrimeterError
from primeter.runtime import manifest
from primeter.runtime.catalogue import MODELS, Model
from primeter.runtime.settings import Settings
from primeter.runtime.worker import Job

REMEDY = "run `primeter doctor --fix`"


@dataclass(frozen=True, slots=True)
class ModelState:
    name: str
    purpose: str
    state: Literal["ready", "missing", "preparing", "failed"]
    progress: float
    detail: str


class ModelCache:
    def __init__(self, settings: Settings, models: Sequence[Model] = MODELS) -> None:
        self._settings = settings
        self._models = models
        self._unfinished: dict[str, ModelState] = {}

    def folder(self, model: Model) -> Path:
        return self._settings.models / f"{model.name}-{model.key}"

    def state(self, model: Model) -> ModelState:
        folder = self.folder(model)
        if manifest.is_intact(folder):
            return ModelState(model.name, model.purpose, "ready", 1, "Ready.")
        if unfinished := self._unfinished.get(model.name):
            return unfinished
        if folder.exists():
            return _failed(model, f"The {model.name} model is damaged: {REMEDY}.")
        return ModelState(model.name, model.purpose, "missing", 0, f"The {model.name} model is not set up: {REMEDY}.")

    def states(self) -> list[ModelState]:
        return [self.state(model) for model in self._models]

    def prepare(self, on_progress: Callable[[ModelState], None]) -> None:
        """Checks every model in full and mends it. One that fails does not hold up the rest."""
        failures = []
        for model in self._models:
            if not manifest.is_intact(self.folder(model), thorough=True):
                for state in self._install(model):
                    if state != self._unfinished.get(model.name):
                        self._unfinished[model.name] = state
                        on_progress(state)
                last = self._unfinished.pop(model.name, None)
                if not manifest.is_intact(self.folder(model), thorough=True):
                    stopped = _failed(model, f"Setting up the {model.name} model was cut short: {REMEDY}.")
                    self._unfinished[model.name] = last if last and last.state == "failed" else stopped
                    failures.append(self._unfinished[model.name].detail)
            on_progress(self.state(model))
        if failures:
            raise PrimeterError(failures[0])

    def _install(self, model: Model) -> Iterator[ModelState]:
        job = Job(model, self.folder(model), self._settings.model_source)
        command = [sys.executable, "-P", "-m", "primeter.runtime.worker"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as worker:
            assert worker.stdin and worker.stdout
            try:
                pickle.dump(job, worker.stdin)
                worker.stdin.close()
                for line in worker.stdout:
                    if line.startswith(b'{"state"'):  # native code can write here too
                        yield ModelState(model.name, model.purpose, **json.loads(line))
            finally:
                worker.kill()


def _failed(model: Model, detail: str) -> ModelState:
    return ModelState(model.name, model.purpose, "failed", 0, detail)
