"""The links as last worked out, under a digest of all that they were worked out from."""

from hashlib import blake2b

from sqlmodel import Session, delete, select

from primeter.domain.link import Survey
from primeter.store import accounts, preferences
from primeter.store.records import Record
from primeter.store.tables.links import SurveyRow
from primeter.store.tables.photos import PortraitRow

_SURVEY = Record(Survey)


def basis(session: Session, version: int) -> str:
    chosen = preferences.read(session)
    state = (
        version,
        [(row.generation, row.revision, accounts.account_of(row)) for row in accounts.rows(session)],
        sorted(chosen.tiers.items()),
        sorted(chosen.dismissed),
        sorted(map(tuple, session.exec(select(PortraitRow.digest, PortraitRow.analyser)))),
    )
    return blake2b(ascii(state).encode(), digest_size=16).hexdigest()


def load(session: Session, wanted: str) -> Survey | None:
    found = session.exec(select(SurveyRow.found).where(SurveyRow.basis == wanted)).first()
    return _SURVEY.load(found) if found else None


def save(session: Session, survey: Survey) -> None:
    session.exec(delete(SurveyRow))
    session.add(SurveyRow(basis=survey.basis, found=_SURVEY.dump(survey)))
