"""Street addresses, with the unit, town and postcode that belong to them."""

import re
from collections.abc import Iterator

from primeter.analysis.text.identifiers import street_shapes as shapes
from primeter.analysis.text.identifiers.other_numbers import is_quantity
from primeter.analysis.text.identifiers.passage import Passage, compiled, whole
from primeter.analysis.text.identifiers.recogniser import CUED, Hit
from primeter.domain.category import Category
from primeter.domain.finding import Facet

_LIVING = r"""
    (?<!\bgo\s)li(?:ve[sd]?|ving)_(?:at|on|in|above) resid\w+ mov(?:ed|ing|e)_(?:in)?to
    viv(?:o|e|imos|en)_en mud\w+_a wohn(?:e|t|en) umgezogen habit(?:e|ons|ent) bor flytte[rt]?_(?:inn_)?(?:til|i)
"""
_HOME = whole(rf"""
    {_LIVING} (?:my|our|his|her|their|'s|new)_(?:new_)?(?:home|house|flat|apartment|place|address|addy) home_address
    mi_(?:casa|direcci[oó]n|domicilio) (?:meine|unsere)_(?:neue_)?(?:adresse|anschrift) zuhause
    (?:mon|notre)_adresse chez_(?:moi|nous) adressen_(?:min|vår) min_adresse hjemme home_is
""")
_HOME_BEFORE = rf"{_HOME}[^.!?]{{0,40}}[.!?]?\s*\Z"
_HOME_AFTER = r",? (?:is (?:my|our) (?:new )?(?:home|house|address)|is where (?:i|we) live)"
_CALLED_AN_ADDRESS = (
    whole(rf"{_LIVING} address(?:es)? addy adressen? direcci[oó]n anschrift located_at (?:ship|deliver)\w*_to")
    + r"(?:\s(?:is|at|to|es|ist|est|er|min|i|på|in|der|im|au|en))*[\s:]{1,4}(?:\d{1,5} )?\Z"
)
_AT_A_PLACE = whole(r"at on to address is in im der en au à i på til") + r":?\s{1,3}(?:\d{1,5} )?\Z"
# "Live at 5 Star Arena" is a concert unless somebody does the living.
_ON_AIR = r"(?<!\bi )(?<!\bwe )(?<!they )(?<!now )(?<!still )(?<!to )\blive (?:at|on|in) \Z"
_YEAR_FIRST = r"(?:19[5-9]|20[0-3])\d "
_REACH = 90


def find_streets(passage: Passage) -> Iterator[Hit]:
    for start, end in _around_numbers(passage):
        for table in (shapes.SURE, shapes.LIKELY, shapes.POSSIBLE):
            for shape in table:
                for match in compiled(shape).finditer(passage.text, start, end):
                    if hit := _address(passage, match, table):
                        yield hit


def _around_numbers(passage: Passage) -> list[tuple[int, int]]:
    """The stretches near a number that could be a house's."""
    stretches: list[tuple[int, int]] = []
    if passage.digits:
        for number in compiled(r"\d(?<![\w$€£:]\d)\d{0,5}+[A-Za-z]?(?![\w%]|[:.]\d)").finditer(passage.text):
            start = max(0, number.start() - _REACH)
            if stretches and start <= stretches[-1][1]:
                start = stretches.pop()[0]
            stretches.append((start, number.end() + _REACH))
    return stretches


def _address(passage: Passage, street: re.Match[str], table: tuple[str, ...]) -> Hit | None:
    start, end = street.span()
    if street.lastgroup == "last" and is_quantity(passage, end):
        return None
    while unit := compiled(shapes.UNIT_AFTER).match(passage.text, end, street.end() + 40):
        end = unit.end()
    postcode = compiled(shapes.POSTCODE_AFTER).match(passage.text, end, end + 120)
    is_complete = postcode is not None or end > street.end()
    if not is_complete and not _is_supported(passage, street, table):
        return None
    if passage.in_link(start):
        return None
    if town := postcode or compiled(shapes.TOWN_AFTER).match(passage.text, end):
        end = town.end()
    if unit := passage.before(start, shapes.UNIT_BEFORE, 20):
        start = unit.start()
    is_home = passage.before(start, _HOME_BEFORE, 70) and not passage.before(start, _ON_AIR)
    facet = Facet.HOME if is_home or passage.after(end, _HOME_AFTER) else None
    confidence = CUED if facet else 0.9 if is_complete else 0.8
    return Hit(Category.ADDRESS, start, end, confidence, _normal(street[0]), facet=facet)


def _is_supported(passage: Passage, street: re.Match[str], table: tuple[str, ...]) -> bool:
    if table is shapes.POSSIBLE:
        is_called = passage.before(street.start(), _CALLED_AN_ADDRESS)
        return bool(is_called) and not passage.before(street.start(), _ON_AIR)
    if table is shapes.SURE and not compiled(_YEAR_FIRST).match(street[0]):
        return True
    return passage.before(street.start(), _AT_A_PLACE, 20) is not None


def _normal(street: str) -> str:
    """The street line alone, since the town is as often left out."""
    words = compiled(r"\w+").findall(compiled(r"str\b").sub("strasse", street.casefold().replace("'", "")))
    return " ".join(shapes.ABBREVIATIONS.get(word, word) for word in words)
