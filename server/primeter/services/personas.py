"""Each stored account as others see it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from sqlmodel import Session

from primeter.analysis.face.matching import same_person
from primeter.analysis.text.places import Town
from primeter.domain.account import Account, Identity
from primeter.domain.audience import Audience
from primeter.domain.category import Category
from primeter.domain.face import Face
from primeter.domain.finding import Facet, Fact, Finding, Subject
from primeter.domain.item import Item, Kind, ProfileField
from primeter.domain.link import Persona, Profile
from primeter.linkage.faces import regulars
from primeter.linkage.facts import stated
from primeter.services.faces import mine
from primeter.services.signatures import unpack
from primeter.store import accounts, items, photos, pictures, portraits, preferences, signatures
from primeter.store.tables import AccountRow

_NEWEST_FACES = 200
_FEW_FACES = 20  # among more, the matcher takes a stranger for the person too often to trust a single match
_HOME_TOWN = (Category.LOCATION, Subject.SELF, Facet.HOME)
_NO_PROFILE = Item("", Kind.PROFILE)


@dataclass
class _Shown:
    """The findings of the items that others can see."""

    revision: int = -1
    findings: dict[str, list[Finding]] = field(default_factory=dict)


class Personas:
    """Reads only the items that have changed. Not thread-safe."""

    def __init__(self, find_town: Callable[[str], Town | None]) -> None:
        self._find_town = find_town
        self._shown: dict[tuple[str, Audience | None], _Shown] = {}

    def read(self, session: Session) -> tuple[Persona, ...]:
        known = [(row, accounts.account_of(row)) for row in accounts.rows(session)]
        states = [(row.generation, account.audience) for row, account in known]
        self._shown = {state: self._shown.get(state) or _Shown() for state in states}
        pages = {row.pk: _profile_item(session, row.pk, account) for row, account in known}
        avatars = {pk: _avatar_face(session, pk, page) for pk, page in pages.items()}
        # A pseudonym's avatar is as likely an idol's.
        named = (row.pk for row, account in known if account.identity is not Identity.PSEUDONYMOUS)
        own = [each.face for each in portraits.kept(session)] or [face for pk in named for face in avatars[pk]]
        return tuple(
            Persona(
                account,
                self._profile(session, row.pk, account, pages[row.pk], facts),
                facts,
                _own_faces(session, row.pk, avatars[row.pk], own),
            )
            for (row, account), state in zip(known, states, strict=True)
            for facts in [_facts(session, row, account, self._shown[state])]
        )

    def _profile(
        self, session: Session, account_pk: int, account: Account, page: Item, facts: Sequence[Finding]
    ) -> Profile:
        location = page.fields.get(ProfileField.LOCATION, "")
        town = self._find_town(location) if location else None
        said = (self._find_town(each.value) for each in stated(facts) if each.fact[:3] == _HOME_TOWN)
        home = town or max(filter(None, said), key=lambda each: each.population, default=None)
        signed = unpack(session, signatures.of_item(session, account_pk, page.key))
        return Profile(
            handle=account.handle or page.fields.get(ProfileField.HANDLE, ""),
            name=account.name or page.fields.get(ProfileField.NAME, ""),
            location=f"{town.name}, {town.country}" if town else location,
            population=home.population if home else None,
            bio=page.text or "",
            websites=tuple(page.fields.get(ProfileField.WEBSITE, "").split()),
            avatar=next((each.shots[0].copy for _, each in signed if each and each.shots), b""),
        )


def _is_seen(item: Item, account: Account) -> bool:
    expired = item.expires_at is not None and item.expires_at < datetime.now(UTC)
    return item.audience_on(account) is not Audience.ONLY_ME and not expired


def _profile_item(session: Session, account_pk: int, account: Account) -> Item:
    shown = (each.item for each in items.of_kind(session, account_pk, Kind.PROFILE) if _is_seen(each.item, account))
    return max(shown, key=lambda item: (item.id == account.id, item.id), default=_NO_PROFILE)


def _avatar_face(session: Session, account_pk: int, page: Item) -> tuple[Face, ...]:
    photo = page.pictures and photos.at(session, account_pk, page.key, pictures.path_of(page.pictures[0]))
    return photo.faces[:1] if photo else ()


def _own_faces(session: Session, account_pk: int, avatar: Sequence[Face], own: Sequence[Face]) -> tuple[Face, ...]:
    """Those of `own` that the account shows, so that no one else's face is ever compared between accounts."""
    if not own:
        return ()
    faces: Sequence[Face] = [photo.faces[0] for photo in photos.with_faces(session, account_pk, _NEWEST_FACES)]
    if len(faces) > _FEW_FACES:
        faces = regulars(mine(faces, own), same_person)
    return tuple(mine(own, [*avatar, *faces]))


def _facts(session: Session, row: AccountRow, account: Account, shown: _Shown) -> tuple[Finding, ...]:
    for key, analysed in items.weighty_since(session, row.pk, shown.revision):
        shown.findings.pop(key, None)
        if analysed and _is_seen(analysed[0], account):
            shown.findings[key] = [_bare(each) for each in analysed[1].findings if each.subject is not Subject.MENTION]
    shown.revision = row.revision
    dismissed = preferences.read(session).dismissed
    counted = (each for findings in shown.findings.values() for each in findings if each.mark not in dismissed)
    surest: dict[Fact, Finding] = {
        each.fact: each for each in sorted(counted, key=lambda it: (it.confidence, it.explicitness, it.rarity, it.mark))
    }
    return tuple(surest[fact] for fact in sorted(surest))


def _bare(finding: Finding) -> Finding:
    return replace(finding, start=None, end=None, latitude=None, longitude=None, photo=None, box=None)
