"""Whether others should be able to enlarge a profile picture, by the person's first choice for its category."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlmodel import Session

from primeter.domain.account import Account
from primeter.domain.audience import Audience
from primeter.domain.decision import Decision, Stance
from primeter.domain.errors import NotFoundError
from primeter.domain.link import AccountKey
from primeter.domain.photo import Photo
from primeter.services.expansion_categories import PictureKind, kind_of
from primeter.services.expansion_steps import steps
from primeter.services.installation import Installation
from primeter.store import accounts, expansion, sightings
from primeter.store.tables.expansion import ExpansionRow

_SAVING_MS = 10 * 60_000  # a profile that still shows the old picture after this never got the new one


@dataclass(frozen=True, slots=True)
class ExpansionSuggestion:
    photo: str
    """Names the picture in an answer."""
    category: str
    label: str
    allowed: bool
    asks: bool
    """No choice covers this picture yet, so `allowed` is only the suggested answer."""
    guarded: bool
    """An "allow" would hold for this picture alone."""
    on_profile: bool
    """False for an upload that the stored profile does not show yet."""
    reason: str
    steps: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ExpansionChoice:
    category: str
    label: str
    allowed: bool


@dataclass(frozen=True, slots=True)
class ProfilePicture:
    account: Account
    suggestion: ExpansionSuggestion | None
    """None until a picture has been chosen or analysed."""
    slot: int | None
    """Of the stored picture, where the suggestion is about that one."""
    choices: list[ExpansionChoice]
    automatic: bool
    switch_on: bool | None
    """Instagram's, as it was last read."""


@dataclass(frozen=True, slots=True)
class _Stored:
    account: Account
    state: ExpansionRow
    avatar: expansion.Avatar
    choices: dict[str, bool]
    labels: dict[str, str]

    @property
    def awaits_upload(self) -> bool:
        since = self.state.chosen_at
        return bool(since and self.avatar.path == self.state.replaces and self.avatar.seen_at < since + _SAVING_MS)


def profile_picture(installation: Installation, key: AccountKey) -> ProfilePicture:
    stored = _read(installation, key)
    state, suggestion = stored.state, _present(installation, stored)
    choices = [
        ExpansionChoice(category, label, allowed)
        for category, allowed in sorted(stored.choices.items())
        if (label := PictureKind(category, guarded=False).label(stored.labels))
    ]
    slot = None if stored.awaits_upload else stored.avatar.slot
    return ProfilePicture(stored.account, suggestion, slot, choices, state.automatic, state.switch_on)


def suggest(installation: Installation, key: AccountKey, digest: str) -> ExpansionSuggestion:
    """For a photo that was just checked, or the profile's own. Nothing is stored."""
    stored = _read(installation, key)
    return _suggestion(installation, stored, digest, _kind(installation, stored, digest), None)


def answer(installation: Installation, key: AccountKey, digest: str, allowed: bool, *, change: bool = False) -> None:
    """A category keeps its first answer. A later one holds for its picture alone, unless it is a `change`."""
    stored = _read(installation, key)
    kind = _kind(installation, stored, digest)
    before = _inherited(stored, kind)
    lasts = bool(kind.topics) and not (kind.guarded and allowed) and (change or kind.category not in stored.choices)
    with installation.vault.database.writing() as session:
        state = state_of(session, key)
        if lasts:
            expansion.choose(session, state.account_pk, kind.category, allowed)
        if allowed is not before:
            _teach(installation, session, key, kind, allowed)
        if not (stored.awaits_upload and digest == state.digest):
            state.chosen_at = None if _is_avatar(stored, digest) else sightings.millis(datetime.now(UTC))
        state.digest, state.category, state.guarded = digest, kind.category, kind.guarded
        state.exception = None if lasts or allowed is before else allowed
        state.replaces = stored.avatar.path


def change_choice(installation: Installation, key: AccountKey, category: str, allowed: bool | None) -> None:
    """None forgets it, so that the next picture of that category asks again."""
    with installation.vault.database.writing() as session:
        state = state_of(session, key)
        if (before := expansion.choices(session, state.account_pk).get(category)) is None:
            raise NotFoundError("No choice is remembered for that category: reload the page.")
        if state.category == category:
            state.exception = None
        if allowed is None:
            expansion.forget(session, state.account_pk, category)
        elif allowed is not before:
            expansion.choose(session, state.account_pk, category, allowed)
            _teach(installation, session, key, PictureKind(category, guarded=False), allowed)


def photo_named(installation: Installation, key: AccountKey, digest: str) -> Photo:
    return _photo(installation, _read(installation, key), digest)


def state_of(session: Session, key: AccountKey) -> ExpansionRow:
    session.add(state := expansion.state(session, accounts.require(session, *key).pk))
    return state


def _read(installation: Installation, key: AccountKey) -> _Stored:
    labels = {topic.key: topic.label for topic in installation.topics.all()}
    with installation.vault.database.reading() as session:
        row = accounts.require(session, *key)
        state, avatar = expansion.state(session, row.pk), expansion.avatar(session, row.pk)
        return _Stored(accounts.account_of(row), state, avatar, expansion.choices(session, row.pk), labels)


def _present(installation: Installation, stored: _Stored) -> ExpansionSuggestion | None:
    state, photo = stored.state, stored.avatar.photo
    digest = state.digest if stored.awaits_upload else photo.digest if photo else None
    if digest is None:
        return None
    kind = _kind(installation, stored, digest)
    # A site encodes an upload anew, so the picture is not known again. Only the safe exception carries over.
    holds = kind.category == state.category and (digest == state.digest or state.exception is False)
    return _suggestion(installation, stored, digest, kind, state.exception if holds else None)


def _is_avatar(stored: _Stored, digest: str) -> bool:
    return stored.avatar.photo is not None and stored.avatar.photo.digest == digest


def _photo(installation: Installation, stored: _Stored, digest: str) -> Photo:
    photo = stored.avatar.photo if _is_avatar(stored, digest) else installation.draft_photos.recall(digest)
    if not (photo and photo.digest):
        raise NotFoundError("Primeter no longer has that picture: choose it again.")
    return photo


def _kind(installation: Installation, stored: _Stored, digest: str) -> PictureKind:
    try:
        photo = _photo(installation, stored, digest)
    except NotFoundError:
        if digest != stored.state.digest:
            raise
        return PictureKind(stored.state.category, stored.state.guarded)  # a restart forgets what uploads showed
    return kind_of(installation, photo, (stored.account.network, stored.account.id))


def _inherited(stored: _Stored, kind: PictureKind) -> bool | None:
    choice = stored.choices.get(kind.category)
    return None if choice and kind.guarded else choice


def _suggestion(
    installation: Installation, stored: _Stored, digest: str, kind: PictureKind, exception: bool | None
) -> ExpansionSuggestion:
    network, inherited = stored.account.network, _inherited(stored, kind)
    if exception is not None:
        allowed, reason = exception, "You chose this for this picture alone."
    elif inherited is not None:
        allowed, reason = inherited, "You chose this for pictures of this kind."
    elif kind.guarded:
        allowed, reason = False, "This picture is risky or was not fully checked, so it is safer kept small."
    elif kind.personal:
        allowed, reason = False, "A large picture makes people and their details easier to recognise and to copy."
    elif (leaning := installation.learner.leaning(kind.topics, (network, stored.account.id), Audience.PUBLIC)) and (
        leaning.sure and leaning.stance is Stance.HIDE
    ):
        allowed, reason = False, "You tend to hide pictures of this kind."
    else:
        allowed, reason = True, "Nothing personal was found in it."
    return ExpansionSuggestion(
        photo=digest,
        category=kind.category,
        label=kind.label(stored.labels) or "A category that you deleted",
        allowed=allowed,
        asks=exception is None and inherited is None,
        guarded=kind.guarded,
        on_profile=_is_avatar(stored, digest),
        reason=reason,
        steps=steps(network, allowed),
    )


def _teach(installation: Installation, session: Session, key: AccountKey, kind: PictureKind, allowed: bool) -> None:
    if kind.topics:
        stance = Stance.SHARE if allowed else Stance.HIDE
        installation.learner.record(session, Decision(kind.topics, key, Audience.PUBLIC, stance))
