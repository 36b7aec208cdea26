"""An account's circle and inferences as they would be once some items have changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from sqlmodel import Session

from primeter.analysis.history.home import home
from primeter.analysis.history.leanings import leanings
from primeter.analysis.history.portrait import portrait
from primeter.analysis.history.routine import routine
from primeter.analysis.item import ItemAnalyser
from primeter.analysis.marks import marked
from primeter.domain.account import Account
from primeter.domain.audience import Audience
from primeter.domain.category import Category
from primeter.domain.context import Circle
from primeter.domain.finding import Analysis
from primeter.domain.inference import Inference
from primeter.domain.item import Item, Kind
from primeter.linkage.plan.outlook import Analysed, Changed
from primeter.meter import visibility
from primeter.meter.constants import DEFAULT_TRUST
from primeter.services.inferences import RECENT
from primeter.store import friends, items, tasks

_ECHOES = frozenset(kind for kind in Kind if kind.echoes)


class StoredWhole:
    """It must agree with `friends.circle_of` and `inferences.infer`, which read the store as it is."""

    def __init__(self, session: Session, account_pk: int, original: Analysed, analyser: ItemAnalyser) -> None:
        self._session, self._pk, self._original, self._analyser = session, account_pk, original, analyser
        self._echoes = items.count_echoes(session, account_pk)
        self._recent: list[items.Stored] = []
        self._asked = 0

    def circle(self, circle: Circle | None, changed: Changed) -> Circle | None:
        if circle is None:
            return None
        ids, chosen = tasks.friend_ids(self._session, self._pk), self._dealings.chosen_trust
        deleted = (self._original[key][0] for key, left in changed.items() if left is None)
        lost = Counter(ids.get(each, each) for item in deleted for each in {person.id for person in item.people or ()})
        dealt = self._dealings.interactions - lost
        trusts = (chosen.get(person, visibility.trust(dealt[person])) for person in sorted({*dealt, *chosen}))
        surplus = sum(trust - DEFAULT_TRUST for trust in trusts)
        return Circle(circle.size, round(DEFAULT_TRUST + surplus / circle.size, 2))

    def inferences(self, account: Account, analysed: Analysed, changed: Changed) -> Sequence[Inference]:
        echoes, placed, recent = (
            [pair for pair in pairs if pair and pair[0].audience_on(account) is not Audience.ONLY_ME]
            for pairs in (*(map(analysed.get, keys) for keys in self._telling), self._newest(changed))
        )
        undone = sum(left is None and self._original[key][0].kind.echoes for key, left in changed.items())
        found = (
            *leanings(echoes, self._echoes - undone),
            *home(placed, self._analyser.find_town),
            *routine([item for item, _ in recent]),
            *portrait(recent),
        )
        return [replace(inference, finding=marked(inference.finding)) for inference in found]

    @cached_property
    def _telling(self) -> tuple[list[str], list[str]]:
        """The keys that a leaning, and a home town, can rest on."""
        echoes, placed = [], []
        for key, (item, analysis) in self._original.items():
            if item.kind in _ECHOES:
                echoes.append(key)
            elif Category.LOCATION in [each.category for each in analysis.findings]:
                placed.append(key)
        return echoes, placed

    @cached_property
    def _dealings(self) -> friends.Dealings:
        return friends.dealings(self._session, self._pk)

    def _newest(self, changed: Changed) -> list[tuple[Item, Analysis]]:
        """Older items move up to take the place of deleted ones."""
        while True:
            kept = [
                (item, stored.analysis or Analysis())
                for stored in self._recent
                if (item := changed.get(stored.item.key, stored.item))
            ]
            if len(kept) >= RECENT or len(self._recent) < self._asked:
                return kept[:RECENT]
            self._asked = max(2 * self._asked, RECENT * 5 // 4)
            self._recent = items.recent(self._session, self._pk, self._asked)
