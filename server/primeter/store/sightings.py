"""Merging what was seen at different times, so that the order of arrival never matters.

A record is kept as parts, each with the time at which it was seen. For each part the newest sighting wins, and
a source that does not carry a part leaves it alone.
"""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

import orjson
from pydantic import TypeAdapter

from primeter.domain.account import Account
from primeter.domain.item import Item
from primeter.domain.provisional import is_provisional

Parts = Mapping[str, list[Any]]
"""Each part's name, with its time and its value."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_ITEM, _ACCOUNT = TypeAdapter(Item), TypeAdapter(Account)
_FIELD = "fields."  # a profile arrives a tab at a time, so each field is a part of its own


def millis(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(milliseconds=1)


def moment(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def item_parts(item: Item, seen_at: int) -> Parts:
    values = _ITEM.dump_python(item, mode="json", exclude_none=True, exclude={"echo"})
    values |= {_FIELD + name: value for name, value in values.pop("fields").items()}
    return _stamp(values, seen_at)


def account_parts(account: Account, seen_at: int) -> Parts:
    return _stamp(_ACCOUNT.dump_python(account, mode="json", exclude_none=True, exclude={"network", "id"}), seen_at)


def item_from(parts: Parts) -> Item:
    values: dict[str, Any] = {"fields": {}}
    for name, (_, value) in parts.items():
        if name.startswith(_FIELD):
            values["fields"][name.removeprefix(_FIELD)] = value
        else:
            values[name] = value
    return _ITEM.validate_python(values)


def account_from(network: str, account_id: str, parts: Parts) -> Account:
    return _ACCOUNT.validate_python(
        {name: value for name, (_, value) in parts.items()} | {"network": network, "id": account_id}
    )


def merge(old: Parts, new: Parts) -> Parts:
    merged = dict(old)
    for name, sighting in new.items():
        known = merged.get(name)
        if known is None or (known != sighting and _rank(name, sighting) > _rank(name, known)):
            merged[name] = sighting
    return merged


def after(parts: Parts, withdrawn_at: int | None) -> Parts:
    return parts if withdrawn_at is None else {name: part for name, part in parts.items() if part[0] > withdrawn_at}


def value(parts: Parts, name: str) -> Any:
    return parts[name][1] if name in parts else None


def analysed(parts: Parts) -> dict[str, Any]:
    """The values that findings depend on."""
    read = ("text", "place", "pictures", "people", "gaps", _FIELD)
    return {name: value for name, (_, value) in parts.items() if name.startswith(read)}


def _stamp(values: Mapping[str, Any], seen_at: int) -> Parts:
    return {name: [seen_at, value] for name, value in values.items()}


def _rank(name: str, sighting: list[Any]) -> tuple[bool, int, int, bytes]:
    # The site's own id beats a provisional one. Within one instant, the fuller value wins.
    encoded = orjson.dumps(sighting[1], option=orjson.OPT_SORT_KEYS)
    return name == "id" and not is_provisional(sighting[1]), sighting[0], len(encoded), encoded
