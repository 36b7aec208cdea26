"""Runs every recogniser over a text and settles who gets each span."""

from collections.abc import Iterator
from dataclasses import replace

from primeter.analysis.text.identifiers.credentials import CREDENTIALS
from primeter.analysis.text.identifiers.emails import find_emails
from primeter.analysis.text.identifiers.ip_addresses import IP_ADDRESSES
from primeter.analysis.text.identifiers.national_ids import NATIONAL_IDS
from primeter.analysis.text.identifiers.ownership import subject_of
from primeter.analysis.text.identifiers.passage import Passage
from primeter.analysis.text.identifiers.payments import PAYMENTS, find_ibans
from primeter.analysis.text.identifiers.phones import find_phones
from primeter.analysis.text.identifiers.positions import find_positions
from primeter.analysis.text.identifiers.recogniser import Hit, Recogniser
from primeter.analysis.text.identifiers.recovery_phrases import find_recovery_phrases
from primeter.analysis.text.identifiers.streets import find_streets
from primeter.domain.finding import Finding, Subject, reason_for

_NUMBERS = PAYMENTS + NATIONAL_IDS + IP_ADDRESSES


def find_identifiers(text: str) -> list[Finding]:
    """The findings come in the order of the text and never overlap."""
    passage = Passage(text)
    taken = bytearray(len(passage.text))
    kept = []
    for hit in _hits(passage):
        if taken.find(1, hit.start, hit.end) < 0:
            taken[hit.start : hit.end] = b"\1" * (hit.end - hit.start)
            kept.append(hit)
    return [_finding(passage, hit) for hit in sorted(kept, key=lambda hit: hit.start)]


def _hits(passage: Passage) -> Iterator[Hit]:
    """The more exact kinds come first, and keep a span that several claim."""
    yield from find_recovery_phrases(passage)
    yield from _recognised(passage, CREDENTIALS)
    yield from find_emails(passage)
    if passage.digits:
        yield from find_positions(passage)
        yield from find_ibans(passage)
        yield from _recognised(passage, _NUMBERS)
        yield from find_phones(passage)
    yield from find_streets(passage)


def _recognised(passage: Passage, recognisers: tuple[Recogniser, ...]) -> Iterator[Hit]:
    for recogniser in recognisers:
        if passage.digits >= recogniser.digits:
            yield from recogniser.find(passage)


def _finding(passage: Passage, hit: Hit) -> Finding:
    subject = subject_of(passage, hit)
    start, end = passage.typed_span(hit.start, hit.end)
    reason = _reason(hit, subject)
    found = Finding(hit.category, subject, hit.confidence, reason, start, end, hit.value, hit.facet, rarity=1.0)
    return replace(found, latitude=hit.at[0], longitude=hit.at[1]) if hit.at else found


def _reason(hit: Hit, subject: Subject) -> str:
    if subject is Subject.MENTION:
        return f"Gives the {hit.category.label} of an organisation or venue."
    return reason_for(hit.category, subject).replace(hit.category.label, hit.what or hit.category.label)
