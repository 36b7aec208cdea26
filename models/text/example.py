"""A labelled post, and the edit that keeps its labels on the right words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from primeter.analysis.text.heads import CATEGORIES, Entity
from primeter.domain.category import Category
from primeter.domain.emotion import Emotion
from primeter.domain.finding import Facet, Subject

_MARK = re.compile(r"\{([^{}|]+)\|([^{}|]+)\}")


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    label: Category | Entity
    subject: Subject | None = None
    implied: bool = False
    facet: Facet | None = None


@dataclass(frozen=True, slots=True)
class Example:
    """Each kind of label is None where the source does not give it, which differs from giving none."""

    text: str
    spans: tuple[Span, ...] | None = None
    entities: tuple[Span, ...] | None = None
    emotions: frozenset[Emotion] | None = None
    language: str = "en"

    def edit(self, start: int, end: int, new: str) -> "Example":
        def moved(at: int, inside: int) -> int:
            return at if at <= start else at + len(new) - (end - start) if at >= end else inside

        def move(spans: tuple[Span, ...] | None) -> tuple[Span, ...] | None:
            return spans and tuple(
                replace(span, start=moved(span.start, start), end=moved(span.end, start + len(new))) for span in spans
            )

        text = self.text[:start] + new + self.text[end:]
        return replace(self, text=text, spans=move(self.spans), entities=move(self.entities))

    def substitute(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> "Example":
        example = self
        for match in reversed(list(pattern.finditer(self.text))):
            example = example.edit(*match.span(), new(match))
        return example


def parse_span(start: int, end: int, words: Sequence[str]) -> Span:
    """Reads `category [subject] [implied] [facet]`; raises ValueError for any other word."""
    category, subject, facet = Category(words[0]), Subject.SELF, None
    if category not in CATEGORIES:
        raise ValueError(f"the model has no {category} label")
    for word in words[1:]:
        if word in tuple(Subject):
            subject = Subject(word)
        elif word != "implied":
            facet = Facet(word)
    return Span(start, end, category, subject, "implied" in words, facet)


def parse_markup(line: str, language: str) -> Example:
    """Reads a line in the markup of sentences/README.md."""
    plain, *marked = _MARK.split(line.replace("\\n", "\n"))
    spans = []
    for words, label, after in zip(marked[::3], marked[1::3], marked[2::3], strict=True):
        spans.append(parse_span(len(plain), len(plain) + len(words), label.split()))
        plain += words + after
    if "{" in plain or "}" in plain:
        raise ValueError("a brace is not part of a span")
    return Example(plain, tuple(spans), language=language)
