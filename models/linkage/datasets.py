"""Reads the sets of handles and profiles."""

import json
from pathlib import Path
from typing import Any

from primeter.domain.link import Profile


def rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def handle_pairs(path: Path) -> list[tuple[Profile, Profile]]:
    """Twitter's and Facebook's, without the holder's name."""
    pairs = ((row["handles"].get("twitter"), row["handles"].get("facebook")) for row in rows(path))
    return [(Profile(twitter), Profile(facebook)) for twitter, facebook in pairs if twitter and facebook]


def profile_pairs(path: Path) -> list[tuple[Profile, Profile]]:
    """The first two profiles of each holder who has as many."""
    return [(_profile(row["profiles"][0]), _profile(row["profiles"][1])) for row in rows(path) if row["profiles"][1:]]


def _profile(row: dict[str, Any]) -> Profile:
    handle, name, location, bio = (row.get(field) or "" for field in ("username", "name", "location", "bio"))
    return Profile(handle=handle, name=name, location=location, bio=bio)
