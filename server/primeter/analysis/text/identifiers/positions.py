"""Coordinates that are exact to a house: as decimals, in degrees, minutes and seconds, or in a link to a map."""

import re
from collections.abc import Iterator

from primeter.analysis.text.identifiers.passage import Passage, compiled, whole
from primeter.analysis.text.identifiers.recogniser import CUED, Hit
from primeter.domain.category import Category
from primeter.domain.finding import Facet, position_value

_FEWEST_DIGITS = 8
_BARE = 0.85
_FRACTION = r"[.,]\d{4}"
_DECIMAL = r"\d{1,3}[.,]\d{4,16}+"
_SIXTIETHS = (
    r"""\d{1,3} ?[°º] ?[0-5]?\d(?:[.,]\d{2,8}+ ?['′]?| ?['′] ?[0-5]?\d(?:[.,]\d{1,8}+)? ?(?:["″”]|['′]{1,2})?)"""
)
_ANGLE = rf"(?:{_DECIMAL}(?: ?[°º])?|{_SIXTIETHS})"
_BETWEEN = r"(?:[\s,;/&]{0,3}(?P<named>m?(?:lon\w{0,6}|lng|lengdegrad|länge\w{0,5})\"?[\s:=]{1,3})|[\s,;/]{1,3})"
_IN_LINKS = r"%2c(?:%20|\+)?|,\+|~|!4d"
# A side stands before both angles or after both.
_PAIR = (
    r"(?:(?<![\w.$€£¥-])(?<!\d,)|(?<=!3d))(?P<lead>[ns] ?)?"
    rf"(?P<north>[-+]?{_ANGLE})(?(lead)|(?P<ns> ?[ns])?)(?:{_BETWEEN}|{_IN_LINKS}|(?<=[ns]))"
    rf"(?(lead)(?P<side>[eøowv] ?))(?P<east>[-+]?{_ANGLE})(?(ns)(?P<ew> ?[eøowv]))(?![\w€£]|%(?!2)|\.\d)"
)
_MAP = r"(?:map|\bgeo:|waze|osm|karte?\b|\blat=)\S*\Z"
_CUE = (
    whole(r"""
        gps co-?ord\w* koordinat\w* lat latitude location located position pin home house camp\w* parked meet here
        (?:am|i'?m|are|we're|live|me|us)_at ubicación estoy standort hier ici posisjon
    """)
    + r"[^\d.!?]{0,25}\Z|📍\W*\Z"
)
_FIGURES = whole(r"""
    prices? rates? bid ask usd eur gbp jpy btc eth support resistance targets? versions? builds? mean median std loss
    accuracy scores? values? results? ratios? averages? interval ci weights? times? seconds vector tensor array
""")
_ANOTHER_FIGURE = r"\d[.,]\d"
_NEAR = 24  # characters
_OPEN_SEA = 10  # degrees; most measurements are smaller, and little land is
_ALIKE = 0.02  # two quotes of one price differ by less


def find_positions(passage: Passage) -> Iterator[Hit]:
    text = passage.lower
    if passage.digits < _FEWEST_DIGITS or not ("°" in text or "º" in text or compiled(_FRACTION).search(text)):
        return
    for pair in compiled(_PAIR).finditer(text):
        latitude = _degrees(pair["north"], is_negative="s" in (pair["lead"] or pair["ns"] or ""))
        longitude = _degrees(pair["east"], is_negative=_is_west(pair))
        if not (latitude or longitude) or abs(latitude) > 90 or abs(longitude) > 180:
            continue
        if confidence := _confidence(passage, pair, latitude, longitude):
            value, at = position_value(latitude, longitude), (latitude, longitude)
            yield Hit(Category.LOCATION, *pair.span(), confidence, value, "exact position", facet=Facet.POSITION, at=at)


def _is_west(pair: re.Match[str]) -> bool:
    """O is west in Spanish and French. A German O, for east, still warns, but of the wrong place."""
    return (pair["side"] or pair["ew"] or "").strip() in ("w", "v", "o")


def _degrees(written: str, *, is_negative: bool) -> float:
    parts = compiled(r"[\d.]+").findall(written.replace(",", "."))
    degrees = round(sum(float(part) / 60.0**power for power, part in enumerate(parts)), 7)
    return -degrees if is_negative or written.startswith("-") else degrees


def _confidence(passage: Passage, pair: re.Match[str], latitude: float, longitude: float) -> float:
    start, end = pair.span()
    if pair["named"] or pair["side"] or pair["ew"] or passage.before(start, _MAP, 300):
        return CUED
    if passage.in_link(start) or passage.before(start, _FIGURES, 40):
        return 0
    is_alike = abs(latitude - longitude) < _ALIKE * abs(latitude)
    larger = max(abs(latitude), abs(longitude))
    if larger > 1 and passage.before(start, _CUE):
        return CUED
    around = f"{passage.lower[max(0, start - _NEAR) : start]} {passage.lower[end : end + _NEAR]}"
    is_among_figures = compiled(_ANOTHER_FIGURE).search(around) or compiled(_FIGURES).search(around)
    is_paired = "°" in pair[0] or "," in passage.lower[pair.end("north") : pair.start("east")]
    return _BARE if is_paired and larger >= _OPEN_SEA and not (is_alike or is_among_figures) else 0
