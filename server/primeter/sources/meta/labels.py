"""The `label_values` records of newer exports. Labels are translated, so values are told apart by their form."""

from typing import Any

from primeter.sources.meta.text import repaired_at
from primeter.sources.tree import dig, walk


def labelled(record: Any) -> list[tuple[str, str]]:
    """Each label with its text or link, in order, those in nested `dict` and `vec` lists included."""
    return [
        (repaired_at(node, "label") or "", value)
        for node in walk(dig(record, "label_values"))
        if (value := repaired_at(node, "value") or repaired_at(node, "href"))
    ]
