"""Meta's JSON exports escape each byte of UTF-8 as a character of its own. Live pages do not."""

from typing import Any

from primeter.sources.tree import text_at


def repair(text: str) -> str:
    """Text that is right already, as after an editor saved the file, fails to convert and stays."""
    try:
        return text if text.isascii() else text.encode("latin-1").decode()
    except UnicodeError:
        return text


def repaired_at(node: Any, *paths: str) -> str | None:
    text = text_at(node, *paths)
    return text and repair(text)
