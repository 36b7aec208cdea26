"""Loads a model once, when it is first needed and ready."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from primeter.runtime.cache import REMEDY, ModelCache
from primeter.runtime.catalogue import Model

T = TypeVar("T")


class Loaded(Generic[T]):
    def __init__(self, cache: ModelCache, model: Model, load: Callable[[Path], T]) -> None:
        self._cache, self._model, self._load = cache, model, load
        self._lock = threading.Lock()
        self._value: T | None = None
        self.problem = ""
        """Why `get` last gave None: one sentence that names the model and the remedy."""

    def get(self) -> T | None:
        with self._lock:
            if self._value is None:
                self._try_loading()
            return self._value

    @property
    def version(self) -> str:
        return "none" if self.get() is None else self._model.key

    def _try_loading(self) -> None:
        name, state = self._model.name, self._cache.state(self._model)
        if state.state == "preparing":
            self.problem = f"The {name} model is still being set up: try again in a minute."
        elif state.state == "unavailable":
            self.problem = "An optional model could not be downloaded, so a less exact one stands in."
        elif state.state != "ready":
            self.problem = state.detail
        else:
            try:
                self._value = self._load(self._cache.folder(self._model))
            except Exception:  # native libraries raise their own types, and the other analysers must still run
                self.problem = f"The {name} model could not be loaded: {REMEDY}, and reinstall Primeter if that fails."
