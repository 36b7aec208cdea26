"""Text that every library can take."""

import re

MAX_TEXT = 100_000
"""In code points. The longest post that any of the networks takes is Facebook's, at 63,206."""

_SURROGATE = re.compile("[\ud800-\udfff]")


def well_formed(text: str) -> str:
    """Half an emoji, as sites leave when they cut a text, becomes U+FFFD. Offsets stay the same."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
