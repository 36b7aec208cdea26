"""How street addresses are written. Each shape is one street line: a street and a house number."""

from primeter.analysis.text.identifiers.other_numbers import COUNTED
from primeter.analysis.text.identifiers.passage import any_of

ABBREVIATIONS = {
    "st": "street", "rd": "road", "ave": "avenue", "av": "avenue", "blvd": "boulevard", "bd": "boulevard",
    "ln": "lane", "dr": "drive", "ct": "court", "pl": "place", "sq": "square", "cres": "crescent", "hwy": "highway",
    "pkwy": "parkway", "cir": "circle", "tce": "terrace", "n": "north", "s": "south", "e": "east", "w": "west",
    "avda": "avenida", "c": "calle", "gt": "gate",
}  # fmt: skip

_COMMON = any_of(rf"""
    {COUNTED} an? the this that these those my your his her our their its i i'm i'll i've we you he she it they me us
    and or but so if of on in at to for from by with into off up down out over across along is are was were be been
    has have had not no more other same last next every each all some any just only about than then when now please
    call text come thanks am pm today tomorrow tonight blocks? doors? houses? cars? lanes? way nights? games? ways
    (?:mon|tues|wednes|thurs|fri|satur|sun)day straight th
""")
_NOT_COMMON = rf"(?!(?i:{_COMMON})(?![\w'-]))"
_UPPER = r"[^\W\d_a-zß-ÿά-ώа-я]"
_REST = r"(?:[^\W\d_]|['-](?=\w)){0,30}+"
NAME = rf"{_NOT_COMMON}{_UPPER}{_REST}"
_WORD = rf"{_NOT_COMMON}[^\W\d_]{_REST}"
_SHORT = r"(?i:[NSEW]|[NS]\.?[EW]|St|Dr|Mt|Jr|Sr|Gral|Prof)\."
_ORDINAL = r"\d{1,3}(?i:st|nd|rd|th)"
_PARTICLE = r"(?:de|del|della|dei|degli|di|da|do|dos|das|du|des|la|las|los|le|les|el|van|von|der|den|y) |[dl]'"
_NAMES = rf"(?:{_SHORT} )?{NAME}(?: (?:{_PARTICLE}){{0,2}}{NAME}){{0,3}}"
_ANY_NAMES = rf"(?:{_PARTICLE}){{0,2}}(?:\d\d? de )?{_WORD}(?: (?:{_PARTICLE}){{0,2}}{_WORD}){{0,3}}?"

_EDGE = r"(?<![\w$€£#@'/-])"
_HOUSE_FIRST = rf"{_EDGE}(?<!\d[.,:])\d{{1,5}}(?:[-/]\d{{1,4}})?[A-Za-z]?"
_HOUSE_LAST = r"(?P<last>\d{1,4}(?:[A-Za-z]| [A-H](?![\w']| [a-z]))?(?:[-/]\d{1,3})?)(?![\w%]|[.,:/]\d)"
_NUMBER_SIGN = r",? (?:(?i:n[º°o]\.?|nr\.?|número|#) ?)?"
_COMPASS = r"(?: (?:[NS][EW]|[NSEW]|North|South|East|West)(?![\w'-]| [A-Z][a-z]))?"

_STREET = any_of("street road avenue boulevard lane terrace crescent parkway st rd ave blvd ln pkwy cres tce")
_STREET_OR_NOT = any_of("""
    drive way place court close square circle highway gardens grove mews row parade plaza trail alley quay wharf
    esplanade broadway dr ct pl sq cir hwy av ter
""")
_SELDOM_STREET = any_of("park hill hills green walk rise view loop ridge heights path point run gate crossing vale end")
_JOINED = any_of(r"""
    stra(?:ß|ss)e str\. gasse allee platz chaussee gata gaten gatan veien vegen vägen stien plassen bakken svingen vej
    gade stræde straat laan gracht plein singel katu kuja intie ntie braut stræti vegur
""")
_JOINED_OR_NOT = any_of("weg damm ufer ring markt gate vei veg väg gränd tie polku kade dijk steeg hof pfad lia åsen")
_SEPARATE = any_of(
    r"stra(?:ß|ss)e str\. gasse allee platz weg damm vei veg vej gade gata väg allé plass utca útja út u\."
)
_LEADING = any_of(r"""
    calle avenida avda\.? paseo carrera carrer camino carretera rua travessa praça viale piazza corso vicolo
    ul\. ulica aleja strada jalan λεωφόρος οδός улица ул\.
""")
_LEADING_OR_NOT = any_of(r"via plaza ronda largo av\.? rue avenue boulevard am an_der auf_der im")
_FRENCH = any_of("rue avenue av\\.? boulevard bd chemin impasse allée quai ruelle")
_FRENCH_OR_NOT = "(?:place|route|cours|passage|square)"


def _english(word: str, kinds: str) -> str:
    part = rf"(?:{_SHORT}|{_ORDINAL}|{word})"
    return rf"{_HOUSE_FIRST},? (?:{part} ){{1,4}}(?i:{kinds})(?![\w'-]){_COMPASS}"


def _french(kinds: str, names: str) -> str:
    return rf"{_HOUSE_FIRST}(?: bis| ter)?,? (?i:{kinds}) (?:{_PARTICLE}){{0,2}}(?:\d\d? )?{names}"


SURE = (
    _english(NAME, f"{_STREET}|{_STREET_OR_NOT}").replace(",? (?:", " (?:", 1),
    _english(_WORD, "street|avenue|boulevard|crescent|rd|ave|blvd").replace(",? (?:", " (?:", 1),
    _french(_FRENCH, _NAMES),
    _french("rue|chemin|impasse|allée", _WORD),
    _french(_FRENCH_OR_NOT, rf"(?<=[eus] |[dl]'){_NAMES}").replace(
        rf"(?:{_PARTICLE}){{0,2}}", rf"(?:{_PARTICLE}){{1,2}}", 1
    ),
    rf"{_EDGE}[^\W\d_][\w-]{{2,40}}(?i:{_JOINED})(?:(?<=\.)| |(?<=\.) ){_HOUSE_LAST}",
    rf"{_EDGE}(?:{NAME} ){{1,2}}(?:(?i:{_SEPARATE})|(?<=s )(?:gate|gt\.)) {_HOUSE_LAST}",
    rf"{_EDGE}(?:(?i:{_LEADING}) |[Cc]/ ?){_ANY_NAMES}{_NUMBER_SIGN}{_HOUSE_LAST}",
    rf"{_EDGE}(?i:p\.? ?o\.? box|post office box|post(?:box|boks|fach|bus)|apartado(?: de correos)?) #?\d{{1,6}}\b",
    r"(?i)\b(?:(?:psc|unit|cmr) \d{1,5},? box \d{1,5}|us(?:s|ns|nv|cgc) \w{2,20}),?\s{1,2}[adf]po,? a[aep] \d{5}\b",
)
"""Nothing else is written like these."""

LIKELY = (
    _english(_WORD, f"{_STREET}|{_STREET_OR_NOT}"),
    _english(NAME, _SELDOM_STREET),
    _french(f"{_FRENCH}|{_FRENCH_OR_NOT}", _WORD),
    rf"{_EDGE}[^\W\d_][\w-]{{2,40}}(?i:{_JOINED_OR_NOT}) {_HOUSE_LAST}",
    rf"{_EDGE}(?:{NAME} ){{1,3}}(?i:{_STREET}|gate|terrasse)\.? {_HOUSE_LAST}",
    rf"{_EDGE}(?=[A-Z])(?i:{_LEADING_OR_NOT}) (?:{_PARTICLE}){{0,2}}{_NAMES}{_NUMBER_SIGN}{_HOUSE_LAST}",
)
"""These need some word of place before them, or a unit or postcode after."""

POSSIBLE = (
    rf"{_EDGE}{_NAMES},? {_HOUSE_LAST}",
    rf"{_HOUSE_FIRST} (?:The )?{_NAMES}",
)
"""Any name beside a number: these need to be called an address, or to be followed by a unit or postcode."""

_UNIT_NAME = any_of(r"apt apartment flat suite ste unit floor leilighet leil wohnung appartement appt piso depto")
_UNIT = rf"(?i:{_UNIT_NAME}\.? ?#?(?:\d{{1,5}}[a-z]?|(?<= )[b-h]\d{{0,4}})(?![\w']))"
UNIT_BEFORE = rf"\b{_UNIT},?\s\Z"
UNIT_AFTER = rf"\.?,?\s{{1,3}}(?:{_UNIT}|#\d{{1,4}}[A-Z]?\b|\d\d?\.?[º°ª] ?(?:[A-H]|izq\w*|dcha|derecha)?(?!\w))"

_GAP = r"(?:\s?,\s{0,3}|\s{1,4})"
_LETTERED_POSTCODE = r"(?i:[a-z]{1,2}\d[a-z\d]? ?\d[abd-hjlnp-uw-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d)"
POSTCODE_AFTER = (
    rf"\.?(?:{_GAP}{_NAMES}){{0,3}}?{_GAP}"
    rf"(?:{_LETTERED_POSTCODE}|(?:\d{{4}} ?[A-Z]{{2}}|\d{{3}} \d\d|\d\d-\d{{3}}|\d{{4,5}}) (?:{_PARTICLE})?{_NAMES}"
    r"|\d{5}(?:-\d{3,4})?|(?<=[A-Z]{2} )\d{4})(?![\w%]|[-.,]\d)"
)
TOWN_AFTER = rf"(?:(?<=\b[A-Z][a-z])\.)?(?:, {_NAMES}){{1,3}}(?![\w'])"
