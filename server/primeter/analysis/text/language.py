"""Says when a post, or a good part of it, is in a language on which the model has not been measured."""

from collections.abc import Sequence

import pycld2

from primeter.analysis.text.vocabulary import is_latin
from primeter.analysis.text.words import Shape, Word
from primeter.domain.finding import Unchecked

# The detector knows some 160 languages, and takes slang for one of the rare ones far more often than it meets them.
_BELIEVED = frozenset(
    {"af", "az", "bs", "ca", "ceb", "cs", "cy", "da", "et", "eu", "fi", "ga", "gl", "ha", "hr", "hu", "id", "is", "it"}
    | {"lt", "lv", "ms", "nl", "pl", "pt", "ro", "sk", "sl", "so", "sq", "sr", "sv", "sw", "tl", "tr", "uz", "vi", "yo"}
)
_WORDS = (Shape.LOWER, Shape.TITLE, Shape.UPPER, Shape.MIXED)
_FEWEST_FOREIGN_LETTERS = 4  # fewer is a symbol or an emoticon: ¯\_(ツ)_/¯
_LEAST_PERCENT = 25
_WHY = (
    "Primeter reads English, Spanish, German, French and Norwegian; elsewhere it is sure only of numbers and addresses."
)


def unjudged(words: Sequence[Word]) -> Unchecked | None:
    written = [word for word in words if word.shape in _WORDS]
    foreign = sum(
        len(word.form) for word in written if not word.form.isascii() and len(word.form) > 1 and not is_latin(word.form)
    )
    if foreign >= _FEWEST_FOREIGN_LETTERS:
        return Unchecked("text in another script", _WHY)
    is_reliable, _, languages = pycld2.detect(" ".join(word.form for word in written), isPlainText=True)
    for name, code, percent, _ in languages:
        if is_reliable and code in _BELIEVED and percent >= _LEAST_PERCENT:
            return Unchecked(f"text that seems to be in {name.title()}", _WHY)
    return None
