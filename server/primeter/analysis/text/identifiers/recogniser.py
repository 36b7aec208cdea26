"""A recogniser is data: a shape, a check, and the words that must stand near a shape too common to trust."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module

from primeter.analysis.text.identifiers.other_numbers import is_labelled_otherwise
from primeter.analysis.text.identifiers.passage import Passage, compiled
from primeter.domain.category import Category
from primeter.domain.finding import Facet

CUED = 0.97
"""The confidence when the words nearby name what the shape and its check suggest."""


@dataclass(frozen=True, slots=True)
class Hit:
    """A candidate finding, in the offsets of a passage."""

    category: Category
    start: int
    end: int
    confidence: float
    value: str
    what: str = ""
    """A more exact noun than the category's label."""
    public: bool = False
    """Its form alone shows that it is an organisation's."""
    facet: Facet | None = None
    at: tuple[float, float] | None = None
    """Latitude and longitude."""


def digest(secret: str) -> str:
    """Long enough to tell one person's secrets apart, and so short that many numbers share it."""
    import hashlib

    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()[:6]


def compact(number: str) -> str:
    return compiled(r"[\W_]").sub("", number).upper()


def secret_number(number: str) -> str:
    return digest(compact(number))


def stdnum(module: str) -> Callable[[str], str | None]:
    def check(number: str) -> str | None:
        return secret_number(number) if import_module(f"stdnum.{module}").is_valid(number.upper()) else None

    return check


def alone(shape: str) -> str:
    """The shape where it is not part of a longer word, number, handle or amount."""
    return rf"(?<![\w@$€£+])(?<!\d[-.,/])(?<![^\W\d]-)(?:{shape})(?![\w%@]|[-.,]\d|/(?!\d\d/)\d)"


@dataclass(frozen=True, slots=True)
class Recogniser:
    category: Category
    what: str
    shape: str
    """Where it has a group named `it`, that group is the identifier."""
    check: Callable[[str], str | None] = secret_number
    """Gives the normal form, or None for a look-alike."""
    cue: str = ""
    bare: float = 0.0
    """The confidence without the cue; at 0 the cue is required."""
    digits: int = 0
    """A text with fewer is skipped, as is one with none of the `triggers`."""
    triggers: tuple[str, ...] = ()

    def find(self, passage: Passage) -> Iterator[Hit]:
        if self.triggers and not any(map(passage.lower.__contains__, self.triggers)):
            return
        if not self.bare and not compiled(self.cue).search(passage.lower):
            return
        for match in compiled(self.shape).finditer(passage.text):
            start, end = match.span("it" if "it" in match.re.groupindex else 0)
            confidence = CUED if self._is_cued(passage, start, end) else self.bare
            if not confidence or self._is_something_else(passage, start, end):
                continue
            if value := self.check(passage.text[start:end]):
                yield Hit(self.category, start, end, confidence, value, self.what)

    def _is_cued(self, passage: Passage, start: int, end: int) -> bool:
        if not self.cue:
            return False
        return bool(passage.before(start, self.cue, 60) or passage.after(end, rf"[^\d.!?\n]{{0,20}}?{self.cue}"))

    def _is_something_else(self, passage: Passage, start: int, end: int) -> bool:
        if self.category is Category.CREDENTIAL:  # a key leaks from inside a link too
            return False
        return passage.in_link(start) or is_labelled_otherwise(passage, start, end)
