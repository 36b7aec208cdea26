"""What the person's rules, limits and private model make of a draft."""

from collections.abc import Sequence
from functools import cached_property

from primeter.domain.account import Identity
from primeter.domain.audience import Audience
from primeter.domain.awareness import Rule, Rules, Scopes
from primeter.domain.context import Context
from primeter.domain.decision import Stance
from primeter.domain.finding import Finding
from primeter.domain.link import AccountKey
from primeter.domain.photo import Photo
from primeter.domain.topic import DETAILS, Topic, category_of
from primeter.learning import rules
from primeter.meter.awareness import Attitude, attitude
from primeter.meter.constants import SHOWN_FROM
from primeter.services.installation import Installation

_DETAILS = {topic.key: topic for topic in DETAILS}


class Attitudes:
    """For one batch of drafts. With no open store, the default preset alone holds."""

    def __init__(self, installation: Installation, *, stored: bool) -> None:
        self._installation, self._stored = installation, stored

    def shown_in(self, text: str, photos: Sequence[Photo]) -> list[str]:
        """Its scenes and named topics."""
        if not self._stored:
            return []
        finder = self._installation.topics
        parts = [finder.of_text(text) if text else {}, *map(finder.of_photo, photos)]
        return list(dict.fromkeys(key for topics in parts for key, share in topics.items() if share >= SHOWN_FROM))

    def towards(
        self,
        findings: Sequence[Finding],
        shown: Sequence[str],
        account: AccountKey | None,
        audience: Audience,
        context: Context,
    ) -> Attitude:
        if not (findings or shown):
            return Attitude()
        known, scopes = self._read

        def stance(topic: str) -> Stance | None:
            if account is None:
                return None
            ruled = rules.leaning(known.get((topic, account), Rule()), audience)
            return rules.combined(ruled, self._installation.learner.leaning({topic: 1.0}, account, audience.assumed))

        return attitude(
            findings,
            shown,
            audience=audience,
            account=account,
            scopes=scopes,
            pseudonymous=context.account.identity is Identity.PSEUDONYMOUS,
            moved=context.preferences.tiers,
            stance=stance,
            topic=self._topic,
        )

    def _topic(self, key: str) -> Topic:
        return _DETAILS[key] if category_of(key) else self._others[key]

    @cached_property
    def _others(self) -> dict[str, Topic]:
        return {topic.key: topic for topic in self._installation.topics.all()}

    @cached_property
    def _read(self) -> tuple[Rules, Scopes]:
        if not self._stored:
            return {}, Scopes()
        from primeter.store import awareness

        with self._installation.vault.database.reading() as session:
            return awareness.read(session)
