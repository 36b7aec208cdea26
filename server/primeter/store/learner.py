"""The private learner's examples, ledgers and weights."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Row, func
from sqlmodel import Session, col, delete, select, update

from primeter.store.tables.learner import CourseRow, ExampleRow, LearnerRow, WeightsRow

DECISIONS = "decisions"
"""The course of the choices to share or hide. Every other has a topic's key for its name."""

Weights = dict[tuple[int | None, str, str], NDArray[np.float64]]
"""By account, topic and aspect."""


def revision(session: Session) -> int:
    return session.exec(select(LearnerRow.revision)).one()


def revise(session: Session) -> None:
    session.exec(update(LearnerRow).values(revision=func.random()))


def courses(session: Session) -> Sequence[CourseRow]:
    return session.exec(select(CourseRow)).all()


def queue(session: Session, course: str, batch_size: int, **example: Any) -> None:
    """Its batch follows from the count alone, so erasing one example never moves another."""
    row = session.get(CourseRow, course) or CourseRow(name=course)
    batch, row.seen = row.seen // batch_size, row.seen + 1
    session.add(row)
    session.flush()
    session.add(ExampleRow(key=secrets.randbits(63), course=course, batch=batch, **example))


def examples(session: Session, course: str, last_batch: int | None = None) -> Sequence[Row[Any]]:
    """Plain rows, which load several times faster than `ExampleRow`s."""
    query = ExampleRow.metadata.tables["example"].select().where(col(ExampleRow.course) == course)
    if last_batch is not None:
        query = query.where(col(ExampleRow.batch) <= last_batch)
    return session.connection().execute(query).all()


def amend(session: Session, column: str, by_key: Mapping[int, object]) -> None:
    if by_key:
        session.exec(update(ExampleRow), params=[{"key": key, column: value} for key, value in by_key.items()])


def drop_before(session: Session, course: str, batch: int) -> None:
    session.exec(delete(ExampleRow).where(col(ExampleRow.course) == course, col(ExampleRow.batch) < batch))


def retire_all(session: Session) -> None:
    """No stored example is released again. For a store that may have been released from since it was copied."""
    session.exec(update(ExampleRow).values(spent=1.0))


def weights(session: Session, course: str) -> Weights:
    return {
        (row.account_pk, topic, aspect): values
        for row in session.exec(select(WeightsRow).where(WeightsRow.course == course))
        for (topic, aspect), values in zip(
            row.cells, np.frombuffer(row.values).reshape(len(row.cells), -1), strict=True
        )
    }


def put_weights(session: Session, course: str, by_cell: Weights) -> None:
    session.exec(delete(WeightsRow).where(col(WeightsRow.course) == course))
    for account in {account for account, _, _ in by_cell}:
        own = {cell[1:]: values for cell, values in by_cell.items() if cell[0] == account}
        values = np.array(list(own.values())).tobytes()
        session.add(WeightsRow(course=course, account_pk=account, cells=list(own), values=values))
    revise(session)


def forget_decisions(session: Session, topic: str | None) -> None:
    """None forgets those on every topic."""
    if topic is None:
        session.exec(delete(CourseRow).where(col(CourseRow.name) == DECISIONS))
    else:
        session.exec(delete(ExampleRow).where(col(ExampleRow.course) == DECISIONS, col(ExampleRow.topic) == topic))
    kept = {cell: values for cell, values in weights(session, DECISIONS).items() if cell[1] != topic}
    put_weights(session, DECISIONS, kept)


def erase_topic(session: Session, topic: str) -> None:
    session.exec(delete(CourseRow).where(col(CourseRow.name) == topic))
    forget_decisions(session, topic)
