"""What the dashboard's lists and map are read from."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from primeter.analysis.text.values import PLACES_FILE
from primeter.domain.link import AccountKey
from primeter.linkage.exposure import Exposure
from primeter.runtime.catalogue import PLACES
from primeter.runtime.loaded import Loaded
from primeter.services import ties
from primeter.services.atlas import Atlas
from primeter.services.exposures import Snapshot
from primeter.services.installation import Installation
from primeter.services.item_index import ItemIndex

T = TypeVar("T")


class Browsing:
    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self.index = ItemIndex(installation.vault)
        self.atlas = Loaded(installation.models, PLACES, lambda folder: Atlas(folder / PLACES_FILE))

    def exposures(self, only: AccountKey | None) -> dict[int, Exposure]:
        """Copies, by the number of each account."""
        return {snapshot.account_pk: snapshot.exposure for _, snapshot in self._snapshots(only)}

    def remembered(self, only: AccountKey | None, name: str, work: Callable[[Exposure], T]) -> dict[int, T]:
        """For each account, what follows from its exposure alone. It is worked out again once that has changed."""
        memo = self.installation.exposures.memo
        return {
            snapshot.account_pk: memo(*key, name).get(snapshot.basis, partial(work, snapshot.exposure))
            for key, snapshot in self._snapshots(only)
        }

    def _snapshots(self, only: AccountKey | None) -> Iterator[tuple[AccountKey, Snapshot]]:
        for key in [only] if only else ties.roster(self.installation).accounts:
            links, _ = ties.of_account(self.installation, key)
            yield key, self.installation.exposures.snapshot(*key, links)
