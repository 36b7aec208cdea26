"""How few people fit all that an account has shared."""

import math
from collections.abc import Iterator

from primeter.domain.account import Identity
from primeter.domain.category import Category
from primeter.domain.finding import Facet, Finding, Subject
from primeter.domain.link import Persona, Uniqueness
from primeter.linkage.facts import stated
from primeter.linkage.profile.lexicon import lexicon, words_of
from primeter.linkage.ratios import IDENTIFIERS, PEOPLE
from primeter.linkage.wording import label

_EVERYONE = 8_000_000_000
_ALONE = "What you have shared fits you and hardly anyone else."
_RAREST_LISTED = 1350 / PEOPLE  # the tables stop at this many bearers
_NARROWS: dict[str, tuple[int, str]] = {
    Facet.BIRTHDAY: (365, "birthdays are spread evenly over the year"),
    Category.AGE: (60, "ages are spread evenly over 60 years"),
    Category.WORKPLACE: (100, "a line of work or an employer is shared by one in a hundred people around you"),
    Category.EDUCATION: (30, "a school or subject is shared by one in thirty people around you"),
}


def uniqueness(persona: Persona) -> Uniqueness:
    own = [finding for finding in stated(persona.facts) if finding.subject is Subject.SELF]
    if direct := sorted(label(each) for each in own if each.category in IDENTIFIERS or each.facet in IDENTIFIERS):
        reason = f"Your {direct[0]} is taken to be yours alone."
        return Uniqueness(_EVERYONE, _ALONE, (reason,))
    clues = [*_name(persona), *_home(persona), *_facts(own)]
    if not clues:
        return Uniqueness(1, "Nothing that Primeter can count narrows down who you are.", ())
    one_in = _rounded(min(math.prod(factor for factor, _ in clues), _EVERYONE))
    assumptions = (
        *(f"1 in {_rounded(factor):,}: {why}." for factor, why in clues),
        "The details are taken to be true and independent of each other, so the figure is only a rough guide.",
    )
    summary = _ALONE if one_in == _EVERYONE else f"About 1 in {one_in:,} people fit what you have shared."
    return Uniqueness(one_in, summary, assumptions)


def _name(persona: Persona) -> Iterator[tuple[float, str]]:
    words = [word for word in words_of(persona.profile.name) if word.isascii() and word.isalpha() and len(word) > 1]
    if persona.account.identity is Identity.PSEUDONYMOUS or not words:
        return
    tables = lexicon()
    parts = [("first name", words[0], tables.first_names), ("surname", words[-1], tables.surnames)]
    for part, word, table in parts[: len(words)]:
        how = "as common as in" if word in table else "as rare as the rarest that Primeter has from"
        yield 1 / table.get(word, _RAREST_LISTED), f"your {part} is taken to be {how} the US census"


def _home(persona: Persona) -> Iterator[tuple[float, str]]:
    if (population := persona.profile.population) and population < PEOPLE:
        yield PEOPLE / population, f"{population:,} people live where you do, out of the {PEOPLE:,} searched"


def _facts(own: list[Finding]) -> Iterator[tuple[float, str]]:
    kinds = {finding.facet or finding.category for finding in own}
    return (narrows for kind, narrows in _NARROWS.items() if kind in kinds)


def _rounded(number: float) -> int:
    return round(float(f"{number:.2g}"))
