"""X's archives, from the monthly files of 2015 to today's parts."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from primeter.domain.account import Account, Network
from primeter.domain.errors import UnreadableError
from primeter.domain.item import Held, Item, Kind, ProfileField, Withdrawal
from primeter.domain.provisional import UNKNOWN_OWNER
from primeter.domain.reading import ArchiveReading, Census, Skipped
from primeter.sources.datafile import records
from primeter.sources.tree import T, dig, id_at, need, salvage, text_at
from primeter.sources.volume import Volume
from primeter.sources.x.manifest import Manifest
from primeter.sources.x.notes import read_note, with_notes
from primeter.sources.x.post import post_url, read_post
from primeter.sources.x.user import profile_item


def _file(names: str) -> re.Pattern[str]:
    return re.compile(rf"(^|/)({names})(-part\d+)?\.js$")


_POSTS = _file(r"tweets?|community-tweet|twitter-circle-tweet|tweets/\d{4}_\d\d")
_LIKES, _FOLLOWERS, _BLOCKS = _file("like"), _file("follower"), _file("block")
_DELETED, _NOTES, _PROFILE = _file("deleted-tweets?"), _file("note-tweet"), _file("profile")
ANCHOR = _file("account|user_details")
MARKS = re.compile("|".join([_POSTS.pattern, _LIKES.pattern, ANCHOR.pattern, r"(^|/)tweets?_media/"]))


def read_archive(volume: Volume) -> ArchiveReading:
    skipped: list[Skipped] = []
    manifest = Manifest(volume, skipped)

    def read(pattern: re.Pattern[str], each: Callable[[Any], T | None]) -> list[T]:
        entries = volume.matching(pattern)
        return [kept for entry in entries for kept in salvage(records(entry, skipped), each, entry.name, skipped)]

    censuses: list[Census] = []

    def read_all(pattern: re.Pattern[str], each: Callable[[Any], Item], *kinds: Kind) -> list[Item]:
        problems = len(skipped)
        items = read(pattern, each)
        if manifest.accounts_for(pattern, len(items)) and len(skipped) == problems and volume.matching(ANCHOR):
            censuses.extend(map(Census, kinds))
        return items

    details = next(iter(read(ANCHOR, lambda record: dig(record, "account") or record)), None)
    account = _account(details or manifest.user or _first_author(volume))
    items = read_all(_POSTS, partial(_post, account.id), Kind.POST, Kind.REPLY, Kind.REPOST)
    items = with_notes(items, read(_NOTES, read_note), skipped)
    items += read_all(_LIKES, _like, Kind.LIKE)
    followers = read_all(_FOLLOWERS, _follower, Kind.FRIEND)
    items += followers + read(_PROFILE, partial(_profile, account, text_at(details, "email")))
    withdrawals = read(_DELETED, _deleted)
    withdrawals += read(
        _BLOCKS, lambda record: Withdrawal(need(id_at(record, "blocking.accountId"), "id"), Kind.FRIEND)
    )
    return ArchiveReading(
        account=replace(account, followers=max(len(followers), manifest.count(_FOLLOWERS) or 0) or None),
        items=items,
        withdrawals=withdrawals,
        skipped=skipped,
        exported_at=manifest.exported_at,
        censuses=censuses,
    )


def _account(user: Any) -> Account:
    return Account(
        Network.X,
        id_at(user, "accountId", "id_str", "id") or UNKNOWN_OWNER,
        handle=text_at(user, "username", "userName", "screen_name"),
        name=text_at(user, "accountDisplayName", "displayName", "full_name", "name"),
    )


def _first_author(volume: Volume) -> Any:
    """The monthly generation names the author in each post."""
    return next((dig(record, "user") for entry in volume.matching(_POSTS) for record in records(entry, [])), None)


def _post(owner: str, record: Any) -> Item:
    fields = dig(record, "tweet") or record
    if id_at(fields, "user.id_str") not in (None, owner):
        raise UnreadableError("Someone else wrote it.")
    return read_post(need(id_at(fields, "id_str", "id"), "id"), fields, owner)


def _deleted(record: Any) -> Withdrawal:
    return Withdrawal(need(id_at(record, "tweet.id_str", "tweet.id"), "id"), Kind.POST, final=True)


def _like(record: Any) -> Item:
    post_id = need(id_at(record, "like.tweetId"), "id")
    text = text_at(record, "like.fullText")
    return Item(post_id, Kind.LIKE, url=post_url(post_id), echo=text and html.unescape(text))


def _follower(record: Any) -> Item:
    return Item(need(id_at(record, "follower.accountId"), "id"), Kind.FRIEND)


def _profile(account: Account, email: str | None, record: Any) -> Item:
    profile = need(dig(record, "profile"), "profile")
    fields = {
        ProfileField.NAME: account.name,
        ProfileField.HANDLE: account.handle,
        ProfileField.LOCATION: text_at(profile, "description.location"),
        ProfileField.WEBSITE: text_at(profile, "description.website"),
    }
    pictures = [text_at(profile, "avatarMediaUrl"), text_at(profile, "headerMediaUrl")]
    item = profile_item(account.id, text_at(profile, "description.bio"), fields, pictures)
    return replace(item, held=Held(fields={ProfileField.EMAIL: email})) if email else item
