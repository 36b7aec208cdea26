"""Invented posts to time the product on. Most are harmless, as in a real history."""

import random
from collections.abc import Iterator
from pathlib import Path

import orjson

_OPENINGS = ("honestly", "Just realised that", "ok so", "Can't believe", "Reminder:", "today I learned", "Well,")
_SUBJECTS = ("the new season", "this weather", "the match last night", "my coffee", "that thread", "the 8:15 train")
_ENDINGS = ("was worth the wait", "makes no sense at all 😅", "is the best thing all week", "could have been an e-mail")
_TAILS = (
    "",
    "",
    " #mondays",
    " @user",
    " https://example.com/a1b2",
    " and nobody is talking about it, which says a lot",
)
_REVEALING = (
    "my {condition} has been bad again this week",
    "Lovely to be home in {town} after {number} days away",
    "ring me on 07700 900{number:03} if you are near {town}",
    "off to {town} for two weeks from Friday",
    "my wife and I have been married {number} months",
)
_CONDITIONS = ("asthma", "migraine", "arthritis", "anxiety", "eczema", "insomnia")
_TOWNS = ("Leeds", "Gjøvik", "Lisbon", "Austin", "Nairobi", "Perth", "Lyon", "Osaka", "Bergen", "Quito")
_REVEALING_SHARE = 0.1


def posts(data: Path | None) -> Iterator[str]:
    """Endless. With a data folder, its everyday tweets take the place of the invented ones."""
    choose = random.Random(0)
    files = sorted(data.glob("everyday_tweets/*.jsonl")) if data else []
    real = [orjson.loads(line)["text"] for file in files for line in file.read_bytes().splitlines()]
    while True:
        if real:
            yield choose.choice(real)
        elif choose.random() < _REVEALING_SHARE:
            values = {
                "condition": choose.choice(_CONDITIONS),
                "town": choose.choice(_TOWNS),
                "number": choose.randrange(999),
            }
            yield choose.choice(_REVEALING).format(**values)
        else:
            yield " ".join(map(choose.choice, (_OPENINGS, _SUBJECTS, _ENDINGS))) + choose.choice(_TAILS)
