"""What the dashboard's lists and map are read from."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from primeter.analysis.text.values import PLACES_FILE
from primeter.domain.link import AccountKey
from primeter.linkage.exposure import Exposure
from primeter.runtime.catalogue import PLACES
from primeter.runtime.loaded import Loaded
from primeter.services import ties
from primeter.services.atlas import Atlas
from primeter.services.installation import Installation
from primeter.services.item_index import ItemIndex
from primeter.store.tables.items import AccountRow

T = TypeVar("T")


class Browsing:
    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self.index = ItemIndex(installation.vault)
        self.atlas = Loaded(installation.models, PLACES, lambda folder: Atlas(folder / PLACES_FILE))
        self._remembered: tuple[object, dict[Hashable, Any]] = None, {}

    def exposures(self, only: AccountKey | None = None) -> Iterator[tuple[AccountRow, Exposure]]:
        """Drafts wait while one is held, so do little before taking the next."""
        for key in [only] if only else ties.roster(self.installation).accounts:
            links, _ = ties.of_account(self.installation, key)
            with self.installation.exposures.current(*key, links) as (exposure, _, row):
                yield row, exposure

    def remembered(self, name: Hashable, work: Callable[[], T]) -> T:
        """For what follows from the exposures alone. It is worked out again once any of them has changed."""
        basis = [
            (row.generation, row.revision, exposure.context, list(exposure.inferences.values()))
            for row, exposure in self.exposures()
        ]
        known, results = self._remembered
        if known != basis:
            self._remembered = basis, (results := {})
        if name not in results:
            results[name] = work()
        result: T = results[name]
        return result
