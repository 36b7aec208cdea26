"""What the dashboard's lists and map are read from."""

from collections.abc import Iterator

from primeter.analysis.text.values import PLACES_FILE
from primeter.domain.link import AccountKey
from primeter.linkage.exposure import Exposure
from primeter.runtime.catalogue import PLACES
from primeter.runtime.loaded import Loaded
from primeter.services import ties
from primeter.services.atlas import Atlas
from primeter.services.installation import Installation
from primeter.services.item_index import ItemIndex


class Browsing:
    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self.index = ItemIndex(installation.vault)
        self.atlas = Loaded(installation.models, PLACES, lambda folder: Atlas(folder / PLACES_FILE))

    def exposures(self, only: AccountKey | None = None) -> Iterator[tuple[int, Exposure]]:
        """Each with its account's number. Drafts wait while one is held, so do little before taking the next."""
        for key in [only] if only else ties.roster(self.installation).accounts:
            links, _ = ties.of_account(self.installation, key)
            with self.installation.exposures.current(*key, links) as (exposure, _, row):
                yield row.pk, exposure
