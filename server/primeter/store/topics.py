"""The topics that the person has named."""

from typing import NamedTuple

from sqlmodel import Session, col, delete, select

from primeter.domain.topic import NAMED
from primeter.store import learner
from primeter.store.tables.learner import TopicRow


class Named(NamedTuple):
    key: str
    name: str
    prompt: bytes


def named(session: Session) -> list[Named]:
    rows = session.exec(select(TopicRow).order_by(col(TopicRow.pk)))
    return [Named(f"{NAMED}{row.pk}", row.name, row.prompt) for row in rows]


def add(session: Session, name: str, prompt: bytes) -> str:
    row = TopicRow(name=name, prompt=prompt)
    session.add(row)
    session.flush()
    learner.revise(session)
    return f"{NAMED}{row.pk}"


def erase(session: Session, key: str) -> None:
    session.exec(delete(TopicRow).where(col(TopicRow.pk) == int(key.removeprefix(NAMED))))
    learner.erase_topic(session, key)
