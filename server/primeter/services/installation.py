"""The parts that the use cases share, each made when first needed."""

from functools import cached_property
from typing import TYPE_CHECKING

from primeter.runtime.cache import ModelCache
from primeter.runtime.settings import Settings
from primeter.store.vault import Vault

if TYPE_CHECKING:
    from primeter.analysis.item import ItemAnalyser
    from primeter.services.exposures import Exposures


class Installation:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.vault = Vault(settings)
        self.models = ModelCache(settings)

    @cached_property
    def analyser(self) -> "ItemAnalyser":
        from primeter.analysis.item import ItemAnalyser

        return ItemAnalyser(self.models)

    @cached_property
    def exposures(self) -> "Exposures":
        from primeter.services.exposures import Exposures

        return Exposures(self.vault, self.analyser)
