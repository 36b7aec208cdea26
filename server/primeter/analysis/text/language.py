"""Says when a post, or a good part of it, is in a language on which the model has not been measured."""

import re
from collections.abc import Sequence

import pycld2

from primeter.analysis.text.lookalikes import is_read_after_all
from primeter.analysis.text.vocabulary import is_latin
from primeter.analysis.text.words import Shape, Word
from primeter.domain.finding import Unchecked

# The detector knows many more in Latin script, but takes slang for a rare one far more often than it meets it.
_UNJUDGED = frozenset(
    {"af", "az", "bs", "ca", "ceb", "cs", "cy", "da", "et", "eu", "fi", "ga", "gl", "ha", "hr", "hu", "id", "is", "it"}
    | {"lt", "lv", "ms", "nl", "pl", "pt", "ro", "sk", "sl", "so", "sq", "sr", "sv", "sw", "tl", "tr", "uz", "vi", "yo"}
)
_WORDS = (Shape.LOWER, Shape.TITLE, Shape.UPPER, Shape.MIXED)
# Chat words belong to every language and look like none.
_CHAT = re.compile(r"(?i)lo+l|lmf?ao+|omf?g|wtf|ok(?:ay)?|k+|bruh|bro|idk|tbh|ngl|smh|btw|fr|rn|rt|x+|(?:ha){2,}")
_UNIT = re.compile(r"[μµΩ][A-Za-z]{0,3}|[kmM]Ω")  # Greek by descent only: μg, µmol, kΩ
_FEWEST_FOREIGN_LETTERS = 4  # fewer is a symbol or an emoticon: ¯\_(ツ)_/¯
_FEWEST_PLAIN_WORDS = 2  # names alone are in no language
_LEAST_PERCENT = 25
_LEAST_SCORE = 300  # running text scores about 1,000
_WHY = "Primeter reads English, Spanish, German, French and Norwegian, so read this one over yourself."


def unjudged(words: Sequence[Word]) -> Unchecked | None:
    forms = [word.form for word in words if word.shape in _WORDS and not _CHAT.fullmatch(word.form)]
    foreign = (form for form in forms if not (form.isascii() or is_latin(form) or _UNIT.fullmatch(form)))
    if sum(map(len, foreign)) >= _FEWEST_FOREIGN_LETTERS:
        return Unchecked("text in another script", _WHY)
    if sum(not form.istitle() for form in forms) < _FEWEST_PLAIN_WORDS:
        return None
    _, _, languages = pycld2.detect(" ".join(forms), isPlainText=True, bestEffort=True)
    for name, code, percent, score in languages:
        named = code in _UNJUDGED and percent >= _LEAST_PERCENT and score >= _LEAST_SCORE
        if named and not is_read_after_all(forms, code):
            return Unchecked(f"text that seems to be in {name.title()}", _WHY)
    return None
