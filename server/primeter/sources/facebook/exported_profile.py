"""The profile in an export, which lists every field and not who can see it."""

import re
from typing import Any

from primeter.domain.account import Account, Network
from primeter.domain.item import Gap, Held, Item, Kind, ProfileField
from primeter.domain.provisional import UNKNOWN_OWNER
from primeter.sources.facebook.profile import PROFILE_URL, handle_in
from primeter.sources.meta.text import repair, repaired_at
from primeter.sources.tree import count_at, dig, need, nodes_at, text_at

_ID = re.compile(r"facebook\.com/(?:profile\.php\?id=|people/[^/]+/)?(\d+)/?$")
_LISTED = {
    ProfileField.LOCATION: ("current_city", "name"),
    ProfileField.HOMETOWN: ("hometown", "name"),
    ProfileField.WEBSITE: ("websites", "address"),
    ProfileField.WORKPLACE: ("work_experiences", "employer"),
    ProfileField.EDUCATION: ("education_experiences", "name"),
    ProfileField.RELATIONSHIP: ("relationship", "status"),
    ProfileField.FAMILY: ("family_members", "relation"),
    ProfileField.RELIGION: ("religious_view", "name"),
    ProfileField.POLITICS: ("political_view", "name"),
}
_CONTACT = Gap(
    "fields",
    "whether others see your e-mail address and phone number",
    "The archive does not say: look under About > Contact info on your profile.",
)


def read_exported_profile(record: Any) -> tuple[Account, Item, set[str]]:
    """The last are the names that the person has gone by."""
    profile = need(next(iter(nodes_at(record, "profile_v2", "profile")), None), "profile")
    address = text_at(profile, "profile_uri") or ""
    stated_id = _ID.search(address)
    account = Account(
        Network.FACEBOOK,
        stated_id[1] if stated_id else UNKNOWN_OWNER,
        handle=text_at(profile, "username") or handle_in(address),
        name=repaired_at(profile, "name.full_name", "name"),
    )
    fields = {field: _lines(profile, *paths) for field, paths in _LISTED.items()} | {
        ProfileField.NAME: account.name,
        ProfileField.HANDLE: account.handle,
        ProfileField.BIRTHDAY: _birthday(profile.get("birthday")),
        ProfileField.INTERESTED_IN: _strings(profile.get("interested_in")),
    }
    # Facebook has these for signing in, whether or not the profile shows them.
    contact = {
        ProfileField.EMAIL: _strings(dig(profile, "emails.emails")),
        ProfileField.PHONE: _lines(profile, "phone_numbers", "phone_number"),
    }
    held = {field: value for field, value in contact.items() if value}
    bio = "\n".join(filter(None, (repaired_at(profile, path) for path in ("intro_bio.name", "about_me"))))
    item = Item(
        account.id,
        Kind.PROFILE,
        text=bio or None,
        url=PROFILE_URL,
        fields={field: value for field, value in fields.items() if value},
        held=Held(fields=held) if held else None,
        gaps=(_CONTACT,) if held else None,
    )
    earlier = (_lines(profile, path, "name") for path in ("previous_names", "other_names"))
    return account, item, set(filter(None, "\n".join([account.name or "", *earlier]).splitlines()))


def _lines(profile: Any, path: str, name: str) -> str:
    return "\n".join(filter(None, (repaired_at(each, name) for each in nodes_at(profile, path))))


def _strings(values: Any) -> str:
    texts = (text_at({"text": value}, "text") for value in values) if isinstance(values, list) else ()
    return "\n".join(repair(text) for text in texts if text)


def _birthday(date: Any) -> str | None:
    year, month, day = (count_at(date, part) for part in ("year", "month", "day"))
    return f"{year or '-'}-{month:02}-{day:02}" if month and day else None
