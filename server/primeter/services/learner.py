"""The private model of what the person shares and hides."""

from sqlmodel import Session

from primeter.domain.audience import Audience
from primeter.domain.decision import Decision, Leaning
from primeter.domain.link import AccountKey
from primeter.domain.topic import Topics
from primeter.services.installation import Installation


class Learner:
    def __init__(self, installation: Installation) -> None:
        self._installation = installation

    def record(self, session: Session, decision: Decision) -> None:
        """Decisions on an account that is not confirmed are not kept."""

    def leaning(self, topics: Topics, account: AccountKey, audience: Audience) -> Leaning | None:
        return None

    def forget(self, session: Session, topic: str | None) -> None:
        """None forgets every topic."""

    def update(self) -> None:
        """Runs what is due."""
