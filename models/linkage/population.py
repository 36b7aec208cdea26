"""Invented people and organisations, each with the handles that they might pick on two networks."""

import gzip
import json
from itertools import accumulate
from random import Random

from primeter.linkage.profile.lexicon import lexicon
from primeter.linkage.profile.rank import POPULATION

_SHIPPED = 1000
# F and L are a first name and a surname, f and l their initials, N a nickname, S a shortened surname, M a middle
# initial, W and V the holder's favourite words, A an affix, D digits and P a place.
_PERSONAL = """FL FL FL FL FL FLD FLD fL fL fLD Fl FlD FML fML LF Lf NL NL NLD ND FD FS
    AFL AFL FLA FLA AF FA AL LA LD FLP FW WF flD fMlA"""
_INVENTED = "WV WV WV WVD WD AWV WVA WF VW"
# Here F, L and W are the words of an organisation's name, w the last one's initial, and K says what it is.
_CORPORATE = "FL FL FL FLK FLK FLK FLA FLA AFL FLP FK F FA FP flw flwA flwP FLW FLW FLWK flW Flw KF FS FLD"
_AFFIXES = "the real its iam mr mrs miss dr official photo photography art music xo x tv online writes design life"
_CORPORATE_AFFIXES = "official the team news uk us hq online global app get my weare info live intl com page fans"
_KINDS = "inc co group corp ltd fc club university college museum library hotel bank city council studio foundation"


class Population:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        tables = lexicon()
        # Handles favour nouns over the commonest words, so the frequencies of words are flattened.
        words = {word: min(share, 1e-4) ** 0.7 for word, share in tables.words.items() if len(word) > 2}
        drawn = {"first": tables.first_names, "last": tables.surnames, "word": words, "place": tables.places}
        self._tables = {name: (list(table), list(accumulate(table.values()))) for name, table in drawn.items()}

    def person(self) -> tuple[str, list[str]]:
        """A display name and two handles."""
        random, first, last = self._random, self._draw("first"), self._surname()
        parts = self._parts(first, last) | {"N": random.choice(lexicon().nicknames.get(first, [first[:4]]))}
        habit = _INVENTED if random.random() < 0.3 else _PERSONAL
        other_habit = habit if random.random() < 0.9 else _INVENTED
        name = f"{first} {last}" if habit == _PERSONAL or random.random() < 0.5 else f"{parts['W']} {parts['V']}"
        return name.title(), self._handles(parts, _AFFIXES, habit, other_habit)

    def organisation(self) -> tuple[str, list[str]]:
        first = self._random.choice([self._surname(), self._coined(), self._draw("word"), self._draw("place")])
        parts = self._parts(first, self._draw("word")) | {"K": self._random.choice(_KINDS.split())}
        name = " ".join(parts[part] for part in "FLW")
        return name.title(), self._handles(parts, _CORPORATE_AFFIXES, _CORPORATE, _CORPORATE)

    def _parts(self, first: str, last: str) -> dict[str, str]:
        word = self._draw("word")
        return {
            "F": first,
            "f": first[0],
            "L": last,
            "l": last[0],
            "S": last[: self._random.randint(3, 5)],
            "W": word,
            "w": word[0],
            "V": self._draw("word"),
            "M": self._draw("first")[0],
            "P": self._draw("place"),
        }

    def _handles(self, parts: dict[str, str], affixes: str, *habits: str) -> list[str]:
        random, handles = self._random, []
        pattern = ""
        for habit in habits:
            if not pattern or random.random() < 0.7:
                pattern = random.choice(habit.split())
                parts["A"] = random.choice(affixes.split())
            if "D" not in parts or random.random() < 0.5:
                parts["D"] = str(
                    random.choice([random.randrange(100), random.randrange(1960, 2010), random.randrange(9999)])
                )
            words = [parts[part] for part in pattern]
            handle = random.choice(["", "", "", "_", "."]).join(map(str.title, words))
            handles.append(handle.lower() if random.random() < 0.55 else handle)
        return [handles[0][:15], handles[1]]  # X allows no more

    def _surname(self) -> str:
        """The table covers 72% of people."""
        return self._draw("last") if self._random.random() < 0.72 else self._coined()

    def _coined(self) -> str:
        start, end = self._random.choices(self._tables["last"][0], k=2)
        return start[:4] + end[-4:]

    def _draw(self, table: str) -> str:
        words, weights = self._tables[table]
        return self._random.choices(words, cum_weights=weights)[0]


def ship(real_handles: set[str]) -> None:
    """Leaves out any invented handle that happens to be among the real ones, which are in lower case."""
    population = Population(seed=0)
    people = (population.person() for _ in range(2 * _SHIPPED))
    kept = [[handles[1], name] for name, handles in people if handles[1].lower() not in real_handles]
    POPULATION.write_bytes(gzip.compress(json.dumps(kept[:_SHIPPED]).encode(), mtime=0))
