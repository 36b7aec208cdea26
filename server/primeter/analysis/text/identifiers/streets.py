"""Street addresses, with the unit, town and postcode that belong to them."""

import re
from collections.abc import Iterator

from primeter.analysis.text.identifiers.other_numbers import is_quantity
from primeter.analysis.text.identifiers.passage import Passage, any_of, compiled, whole
from primeter.analysis.text.identifiers.recogniser import CUED, Hit
from primeter.analysis.text.identifiers.street_shapes import LIKELY, NAME, NAMES, POSSIBLE, SURE, WORD
from primeter.domain.category import Category
from primeter.domain.finding import Facet

_LIVING = r"li(?:ve[sd]?|ving)_at viv(?:o|e|imos|en)_en wohn(?:e|t|en) habit(?:e|ons|ent) bor"
_HOME = whole(rf"""
    {_LIVING} li(?:ve[sd]?|ving)_(?:on|in|above) resid\w+ mov(?:ed|ing|e)_(?:in)?to mud\w+_a (?:um)?gezogen
    déménag\w+ flytte[rt]?_(?:inn_)?(?:til|i) home_(?:address|is) new_(?:home|address)
    (?:my|our|his|her|their|\w+'s)_(?:new_|current_)?(?:home|house|flat|apartment|place|address|addy)
    mi_(?:casa|direcci[oó]n|domicilio) (?:meine|unsere|seine)_(?:neue_)?(?:adresse|anschrift) zuhause
    (?:mon|notre|son)_adresse chez_(?:moi|nous) adressen_(?:min|vår) min_adresse hjemme
""")
_HOME_BEFORE = rf"{_HOME}[^.!?]{{0,40}}[.!?]?\s*\Z"
_HOME_AFTER = r"[, ]{1,2}(?:is (?:my|our) (?:new )?(?:home|house|address)|is where (?:i|we) live)"
_CALLED = whole(rf"{_LIVING} address(?:es)?(?=:|_is) addy adressen? direcci[oó]n anschrift located_at")
_CALLED_AN_ADDRESS = rf"{_CALLED}(?:\s(?:is|es|ist|est|er|min|i|på|in|der|im|am|au|la))*[\s:]{{1,4}}\Z"
_AT_A_PLACE = whole("at on to address number is in in_der im am en(?:_la|_el)? au à i på til") + r":?\s{1,3}\Z"
_ON_STAGE = r"(?:(?:^|[\n.!]|\b(?:\w+ing|go|goes|be|is|are|am|music|band|them|us|me)|'re|'m) ?\blive (?:at|on|in) )\Z"
_YEAR_FIRST = r"(?:19[5-9]|20[0-3])\d "
_HOUSE_NUMBER = r"\d(?<![\w$€£:]\d)\d{0,5}+[A-Za-z]?(?![\w%]|[:.]\d)|corner of"
_REACH = 90

_FLAT = any_of("apt apartment flat suite ste leilighet leil wohnung appartement appt piso depto")
_UNIT = rf"(?i:(?:{_FLAT}|unit|floor)\.? ?#?(?:\d{{1,5}}[a-z]?|(?<= )[b-h]\d{{0,4}})(?![\w']))"
_UNIT_BEFORE = rf"(?:\b{_UNIT},?\s|(?<![^\s(])(?<!\d )(?!{_YEAR_FIRST})\d{{2,5}} )\Z"
_UNIT_AFTER = (
    rf"\.?(?: {NAMES})??,?[\s>]{{1,5}}{_UNIT}"
    r"|\.?,? (?:#\d{1,4}[A-Z]?\b|\d\d?\.?[º°ª] ?(?:[A-H]|izq\w*|dcha|derecha)?(?!\w))"
)
_GAP = r"(?:\s?,\s{0,3}+|\s{1,4}+)"
_POSTCODE = (
    r"(?i:[a-z]{1,2}\d[a-z\d]? ?\d[abd-hjlnp-uw-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d)|(?<=[A-Z]{2} )\d{4,5}(?:-\d{4})?"
    rf"|(?:\d{{4}} ?[A-Z]{{2}}|\d{{3}} \d\d|\d\d-\d{{3}}|\d{{4,5}}) {NAMES}|\d{{5}}(?:-\d{{3,4}})?"
)
# Lower-case words are a town only after a comma or a line break. Some states are spelt like common words.
_POSTCODE_AFTER = (
    rf"\.?(?:(?=[,\n])(?:{_GAP}(?:{WORD}|[A-Z]{{2}})){{0,7}}?|(?:{_GAP}(?:{NAME}|[A-Z]{{2}})){{1,7}}?)?"
    rf"{_GAP}(?:{_POSTCODE})(?![\w%]|[-.,]\d)"
)
_TOWN_AFTER = rf"(?:(?<=\b[A-Z][a-z])\.)?(?:, {NAMES}){{1,3}}(?![\w'])"
_ONLY_AN_ADDRESS = rf"(?is).*\b{_FLAT}\b.*|[^,\n]{{0,30}}[,\n](?!.*\b(?:19|20)\d\d\b).+"

_ABBREVIATIONS = {
    "st": "street", "rd": "road", "ave": "avenue", "av": "avenue", "blvd": "boulevard", "bd": "boulevard",
    "ln": "lane", "dr": "drive", "ct": "court", "pl": "place", "sq": "square", "cres": "crescent", "hwy": "highway",
    "pkwy": "parkway", "cir": "circle", "tce": "terrace", "n": "north", "s": "south", "e": "east", "w": "west",
    "avda": "avenida", "c": "calle", "gt": "gate",
}  # fmt: skip
_FAMOUS = r"\d+ (?:downing|jump|wall|sesame) street|1600 pennsylvania avenue|10 cloverfield lane|4 privet drive"


def find_streets(passage: Passage) -> Iterator[Hit]:
    for start, end in _around_numbers(passage):
        for table in (SURE, LIKELY, POSSIBLE):
            for shape in table:
                for street in compiled(shape).finditer(passage.text, start, end):
                    if hit := _address(passage, street, table):
                        yield hit


def _around_numbers(passage: Passage) -> list[tuple[int, int]]:
    """The stretches near a number that could be a house's."""
    stretches: list[tuple[int, int]] = []
    if passage.digits or "corner of" in passage.text:
        for number in compiled(_HOUSE_NUMBER).finditer(passage.text):
            start = max(0, number.start() - _REACH)
            if stretches and start <= stretches[-1][1]:
                start = stretches.pop()[0]
            stretches.append((start, number.end() + _REACH))
    return stretches


def _address(passage: Passage, street: re.Match[str], table: tuple[str, ...]) -> Hit | None:
    start, end = street.span()
    if street.lastgroup == "last" and is_quantity(passage, end):
        return None
    if unit := compiled(_UNIT_BEFORE).search(passage.text, max(0, start - 20), start):
        start = unit.start()
    while unit := compiled(_UNIT_AFTER).match(passage.text, end, street.end() + 70):
        end = unit.end()
    postcode = compiled(_POSTCODE_AFTER).match(passage.text, end, end + 120)
    rest = passage.text[street.end() : postcode.end() if postcode else end]
    is_complete = bool(compiled(_ONLY_AN_ADDRESS).fullmatch(rest) if table is POSSIBLE else rest)
    if not (is_complete or _is_supported(passage, start, table)) or passage.in_link(start):
        return None
    if town := postcode or compiled(_TOWN_AFTER).match(passage.text, end):
        end = town.end()
    is_home = passage.before(start, _HOME_BEFORE, 70) and not passage.before(start, _ON_STAGE)
    facet = Facet.HOME if is_home or passage.after(end, _HOME_AFTER) else None
    confidence = CUED if facet else 0.7 if table is POSSIBLE else 0.9
    value = _normal(street[0])
    public = compiled(_FAMOUS).match(value) is not None
    return Hit(Category.ADDRESS, start, end, confidence, value, public=public, facet=facet)


def _is_supported(passage: Passage, start: int, table: tuple[str, ...]) -> bool:
    if table is SURE and not passage.after(start, _YEAR_FIRST):
        return True
    if passage.before(start, _CALLED_AN_ADDRESS) and not passage.before(start, _ON_STAGE):
        return True
    return table is not POSSIBLE and passage.before(start, _AT_A_PLACE, 20) is not None


def _normal(street: str) -> str:
    """The street line alone, since the town is as often left out."""
    words = compiled(r"\w+").findall(compiled(r"str\b").sub("strasse ", street.casefold().replace("'", "")))
    return " ".join(_ABBREVIATIONS.get(word, word) for word in words)
