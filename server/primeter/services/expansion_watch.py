"""Following a profile's picture and Instagram's switch as the person browses."""

from dataclasses import dataclass

from primeter.domain.account import Network
from primeter.domain.errors import PrimeterError
from primeter.domain.link import AccountKey
from primeter.services.expansion import profile_picture, state_of
from primeter.services.installation import Installation
from primeter.sources.instagram.user import expansion_enabled
from primeter.store import accounts, expansion


@dataclass(frozen=True, slots=True)
class SwitchOrder:
    """It goes to a content script, so it names no category."""

    turn_on: bool | None
    """The position to put the switch in, without asking."""
    due: bool
    """Whether there is something to show the person."""


def set_automatic(installation: Installation, key: AccountKey, automatic: bool) -> None:
    if key[0] is not Network.INSTAGRAM:
        raise PrimeterError("Only Instagram has a switch that Primeter can set.")
    with installation.vault.database.writing() as session:
        state_of(session, key).automatic = automatic


def see_switch(installation: Installation, key: AccountKey, on: bool | None) -> SwitchOrder:
    """On the settings page. None where no switch is positively identified."""
    if on is not None:
        _keep_switch(installation, key, on)
    picture = profile_picture(installation, key)
    suggestion = picture.suggestion
    if suggestion is None or (suggestion.allowed is picture.switch_on and not suggestion.asks):
        return SwitchOrder(None, due=False)
    # An upload may have been abandoned, leaving a face on the profile. Turning the switch off is safe either way.
    settled = not suggestion.allowed or (suggestion.on_profile and not suggestion.asks)
    return SwitchOrder(suggestion.allowed if picture.automatic and settled and on is not None else None, due=True)


def see_response(installation: Installation, key: AccountKey, body: str) -> None:
    if (on := expansion_enabled(body, key[1])) is not None:
        _keep_switch(installation, key, on)


def take_change(installation: Installation, key: AccountKey) -> bool:
    """True once for each new picture that calls for something. Seeing a profile for the first time is no change."""
    database = installation.vault.database
    with database.reading() as session:
        account_pk = accounts.require(session, *key).pk
        avatar, state = expansion.avatar(session, account_pk), expansion.state(session, account_pk)
    before = state.announced
    if avatar.photo is None or avatar.path == before:
        return False
    with database.writing() as session:
        state_of(session, key).announced = avatar.path
    picture = profile_picture(installation, key)
    if not (before and (suggestion := picture.suggestion)):
        return False
    if key[0] is Network.INSTAGRAM:
        return suggestion.asks or suggestion.allowed is not picture.switch_on
    offered_a_copy = state.chosen_at is not None and state.replaces == before
    return suggestion.asks or not (suggestion.allowed or offered_a_copy)


def _keep_switch(installation: Installation, key: AccountKey, on: bool) -> None:
    with installation.vault.database.writing() as session:
        state_of(session, key).switch_on = on
