"""A second opinion where the detector, which goes by runs of letters, takes a few words for another language."""

import re
from collections.abc import Sequence

import pycld2

from primeter.linkage.profile.lexicon import lexicon

_COMMON = 1e-3  # as a share of running English text: about the 150 commonest words
_FEWEST_COMMON = 2
_MOST_UNKNOWN = 1  # the telling word is often a rare one: "I have tinnitus"
_LEAST_PERCENT = 90
# For each language, words and spellings that speak for it, and those of its neighbours that rule it out.
_MARKS = {
    "es": (
        r"y|yo|el|las?|los|mis?|muy|hoy|hay|ayer|ahora|hasta|estoy|soy|voy|tengo|tienen?|vienen?|\w+illas?",
        r"[eoi]|d[aoi]s?|a[os]|os|em|eu|uma?|com|unha|non|moi|il|che|ho|ha|per|sono|amb|els|és"
        r"|\w*(?:[àâãçèêìòôõù]|ss|tt|zz)\w*|\w+(?:ció|ment|tat|ny|lls?)",
    ),
    "no": (
        r"[mds]eg|av|å|ut|opp|inn|noen?|hva|etter|mye|blir|ble|vært|veldig|uk[ae]"
        r"|\w+(?:tt|kk)|\w*(?:[gk]j[eøæ]|øy|sjon)\w*",
        r"[mds]ig|af|ud|op|hvad|efter|meget|nog(?:et|le|en)|jag|och|inte|att|ett|till|\w*(?:[äöðþ]|øj|ck|tion)\w*",
    ),
}
_TOO_ALIKE = ("ca", "sv")  # they share most of those marks, so the detector's word stands


def is_read_after_all(forms: Sequence[str], guess: str) -> bool:
    words = [form.lower() for form in forms]

    def has(pattern: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in words)

    return _is_english(words) or any(
        has(own) and not has(foreign) and _could_be(language, " ".join(forms))
        for language, (own, foreign) in _MARKS.items()
        if guess not in _TOO_ALIKE
    )


def _is_english(words: Sequence[str]) -> bool:
    shares = [lexicon().words.get(word, 0.0) for word in words]
    common, unknown = sum(share >= _COMMON for share in shares), shares.count(0)
    return common >= _FEWEST_COMMON and unknown <= _MOST_UNKNOWN and all(map(str.isascii, words))


def _could_be(language: str, text: str) -> bool:
    """A hint tips a close call and no other, so one borrowed word does not clear a foreign post."""
    _, code, percent, _ = pycld2.detect(text, isPlainText=True, bestEffort=True, hintLanguage=language)[2][0]
    return bool(code == language and percent >= _LEAST_PERCENT)
