"""Ways to say less: a vaguer word for a revealing span, or the text without it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from primeter.analysis.text.english import is_english
from primeter.analysis.text.places import Town
from primeter.domain.category import Category
from primeter.domain.finding import Facet, Finding
from primeter.meter.constants import SENSITIVE

_VAGUER = {
    (Category.CHILD, Facet.NAME): "the little one",
    (Category.CHILD, Facet.SCHOOL): "school",
    (Category.EDUCATION, Facet.SCHOOL): "school",
    (Category.WORKPLACE, None): "work",
    (Category.PERSON, None): "someone",
}
# A sentence about these says it with or without the word itself, and is broken without it.
_WHOLE_SENTENCE = (SENSITIVE - {Category.CHILD}) | {
    Category.FINANCES,
    Category.RELATIONSHIP,
    Category.FAMILY,
    Category.TRAVEL_PLANS,
}
_LEAD_IN = re.compile(r"(?:\s+(?:on|at|in|from|en|el|am|im|aus|à|au|le|på|i|fra))?[\s,:#]*$", re.IGNORECASE)
_SENTENCE = re.compile(r".+?(?:[.!?…]+\s+|\n+|$)", re.DOTALL)
_BORN = re.compile(r"born (?:on|in) (?=\S)", re.IGNORECASE)  # the date can go, but the sentence needs its verb
_LEAD_IN_REACH = 20


@dataclass(frozen=True, slots=True)
class Edit:
    start: int
    end: int
    replacement: str

    def applied_to(self, text: str) -> str:
        return text[: self.start] + self.replacement + text[self.end :]


def edits(text: str, finding: Finding, find_town: Callable[[str], Town | None]) -> Iterator[Edit]:
    """The smallest change first. Whether one helps is for the analyser to say."""
    start, end, category = finding.start, finding.end, finding.category
    if start is None or end is None:
        return
    if born := _BORN.match(text, start, end):
        start = born.end()
    said = text[start:end]
    if category is Category.LOCATION and (town := find_town(said)) and town.name != town.country:
        yield Edit(start, end, town.country)
    if (vaguer := _VAGUER.get((category, finding.facet))) and is_english(text):
        opens = not text[:start].strip() or text[:start].rstrip(" ")[-1] in ".!?\n"
        yield Edit(start, end, vaguer.capitalize() if opens and said[0].isupper() else vaguer)
    if category not in _WHOLE_SENTENCE or text[start - 1 : start] == "#":
        yield from _without(text, start, end)
    yield from _without_sentence(text, start, end)
    if category is Category.HEALTH and is_english(text):
        yield Edit(start, end, "something")


def _without(text: str, start: int, end: int) -> Iterator[Edit]:
    """With the "on" or "at" that led up to it, and the commas around an aside."""
    lead = _LEAD_IN.search(text, max(0, start - _LEAD_IN_REACH), start)
    start = lead.start() if lead else start
    if not start or (lead and "," in lead.group() and text.startswith(",", end)):
        end += text.startswith(",", end)
    if not start:
        end = len(text) - len(text[end:].lstrip())
    if _has_words(text[:start] + text[end:]):
        yield Edit(start, end, "")


def _without_sentence(text: str, start: int, end: int) -> Iterator[Edit]:
    touched = [sentence for sentence in _SENTENCE.finditer(text) if sentence.start() < end and sentence.end() > start]
    first, last = touched[0].start(), touched[-1].end()
    if _has_words(text[:first] + text[last:]):
        yield Edit(len(text[:first].rstrip()) if last == len(text) else first, last, "")


def _has_words(text: str) -> bool:
    return any(character.isalpha() for character in text)
