"""How street addresses are written. Each shape is one street line: a street and a house number."""

from primeter.analysis.text.identifiers.other_numbers import COUNTED
from primeter.analysis.text.identifiers.passage import any_of

_COMMON = any_of(rf"""
    {COUNTED} an? the this that these those my your his her our their its i i'm i'll i've we you he she it they me us
    and or but so if of on in at to for from by with into off up down out over across along is are was were be been
    has have had not no more other same last next every each all some any just only about than then when now please
    call text come thanks am pm today tomorrow tonight blocks? doors? houses? cars? lanes? ways? nights? games? th
    (?:mon|tues|wednes|thurs|fri|satur|sun)day straight different best wheel hard flash usb supreme top
    con mis? por para que en hace desde una? com em avec et pour und mit og med
""")
_NOT_COMMON = rf"(?!(?i:{_COMMON})(?![\w'-]))"
_CAPITAL = r"(?=[^\W\d_a-zß-ÿά-ώа-я])"
_LETTERS = r"[^\W\d_](?:[^\W\d_]|['-](?=\w)){0,30}+"
WORD = rf"{_NOT_COMMON}{_LETTERS}"
NAME = rf"{_CAPITAL}{WORD}"
_SHORT = r"(?i:[NSEW]|[NS]\.?[EW]|St|Dr|Mt|Jr|Sr|Gral|Prof)\."
_ORDINAL = r"\d{1,3}(?i:st|nd|rd|th)"
_PARTICLES = r"(?:(?:de|del|dell[aeo]|dei|degli|di|d[ao]s?|du|des|l[aeo]s?|el|van|von|de[rn]|[ey]) |[dl]'){0,2}"
NAMES = rf"(?:{_SHORT} )?{NAME}(?: {_PARTICLES}{NAME}){{0,3}}"
_WORDS = rf"{WORD}(?: {_PARTICLES}{WORD}){{0,2}}?"

_EDGE = r"\b(?<![$€£@'/-])"
_NOT_A_RANK = "(?i:(?<!\\btop |\\bday )(?<!week |part )(?<!season ))"
_HOUSE_FIRST = rf"(?=\d){_EDGE}(?<!\d[.,:]){_NOT_A_RANK}\d{{1,5}}(?:[-/]\d{{1,4}})?[A-Za-z]?"
_HOUSE_LAST = (
    r"(?!(?:19|20)\d\d)(?P<last>\d{1,4}(?:[A-Za-z]| [A-H](?![\w']| [a-z]))?(?:[-/]\d{1,3})?)(?![\w%]|[.,:/]\d)"
)
_NUMBER_SIGN = r",? (?:(?i:n[º°o]\.?|nr\.?|número|#) ?)?"
_COMPASS = r"(?: (?:[NS][EW]|[NSEW]|North|South|East|West)(?![\w'-]| [A-Z][a-z]))?"
_NOT_OF_A_STREET = any_of("food art artists? lights? lamps? style fighter trips? signs? rage races? bikes? party smart")
_NO_WORD_FOLLOWS = r"(?! (?!in |on |at |and )\w)"

_STREET = any_of("street road avenue boulevard lane terrace crescent parkway st rd ave blvd ln pkwy cres tce")
_STREET_OR_NOT = any_of("""
    drive way place court close square circle highway gardens grove mews row parade plaza trail alley quay wharf
    esplanade turnpike dr ct pl sq cir hwy av ter str
""")
_SELDOM_STREET = any_of("park hill hills green walk rise view loop ridge heights path creek gate crossing vale cove")
_JOINED = any_of(r"""
    stra(?:ß|ss)e str\. gasse allee chaussee gata gaten gatan veien vegen vägen svingen vej (?<!bri)(?<!rene)gade
    stræde straat laan gracht plein katu kuja stræti vegur
""")
_JOINED_IF_CAPITALISED = any_of("weg damm ufer vei veg väg gränd (?<!au)ntie polku kade dijk steeg pfad braut")
_JOINED_OR_NOT = any_of("platz markt gate hof plassen bakken stien åsen singel")
_SEPARATE = any_of(r"""
    stra(?:ß|ss)e str\. gasse allee vei veg vej gade gata väg allé (?<=s_)(?:gate|gt\.|plass)
    (?<=er_)(?:platz|weg|damm|ring) (?:[^\W\d]+_)?(?:utca|útja|út|körút|iela) u\.
""")
_LEADING = any_of(r"""
    calle avenida avda\.? paseo carrer carretera r[uú]a travessa praça viale piazza vicolo ul\. ulica aleja strada trg
    jalan λεωφόρος οδός улица ул\.
""")
_LEADING_OR_NOT = any_of(r"via corso camino carrera plaza ronda largo av\.? rue avenue boulevard am an_der auf_der")
_FRENCH = any_of(r"rue avenue av\.? boulevard bd chemin impasse allée quai ruelle")
_NOT_A_DATE = (
    r"(?!(?:\d+ )?(?i:jan|feb|m[aä]r|apr|ma[yi]|ju[nl]|aug|sept?|o[ck]t|nov|de[csz])"
    r"(?i:r?uary?|ch|il|[eiy]|ust|ember|ober)?\b)"
)


def _english(word: str, kinds: str, gap: str = " ") -> str:
    parts = rf"(?:(?:{_SHORT}|{_ORDINAL}|{word}) ){{1,4}}"
    return rf"{_HOUSE_FIRST}{gap}{parts}(?i:{kinds})(?![\w'-]| (?i:{_NOT_OF_A_STREET})\b){_COMPASS}"


def _french(kinds: str, names: str) -> str:
    return rf"{_HOUSE_FIRST}(?: bis| ter)?,? (?i:{kinds}) {_PARTICLES}(?:\d\d? )?{names}"


def _joined(endings: str) -> str:
    return rf"[^\W\d_][\w-]{{2,30}}(?i:{endings})(?: |(?<=\.)){_HOUSE_LAST}"


def _leading(kinds: str, names: str) -> str:
    return rf"(?i:{kinds}) ?(?<!\w){_PARTICLES}(?:\d\d? de )?{names}{_NUMBER_SIGN}{_HOUSE_LAST}"


SURE = (
    _english(NAME, _STREET),
    _english(NAME, _STREET_OR_NOT) + _NO_WORD_FOLLOWS,
    _english(WORD, "street|avenue|boulevard|crescent|rd|ave|blvd") + _NO_WORD_FOLLOWS,
    _french(f"{_FRENCH}|place(?= d[eu]s? )", NAMES),
    _french("rue|impasse|allée", WORD),
    _EDGE + _joined(_JOINED),
    _EDGE + _CAPITAL + _joined(_JOINED_IF_CAPITALISED),
    rf"{_EDGE}(?:{NAME} ){{1,2}}(?i:{_SEPARATE}) {_HOUSE_LAST}",
    _EDGE + _leading(f"{_LEADING}|c/", NAMES),
    rf"{_EDGE}(?i:p\.? ?o\.? box|post office box|post(?:box|boks|fach|bus)|apartado de correos) #?\d{{1,6}}\b",
    r"(?i)\b(?:(?:psc|unit|cmr) \d{1,5},? box \d{1,5}|us(?:s|ns|nv|cgc) \w{2,20}),?\s{1,2}[adf]po,? a[aep] \d{5}\b",
)
"""Nothing else is written like these."""

LIKELY = (
    _english(NAME, f"{_STREET_OR_NOT}|{_SELDOM_STREET}"),
    _english(WORD, _STREET, ",? "),
    _french("place|route|cours|passage", NAMES),
    _french(_FRENCH, WORD),
    _EDGE + _joined(_JOINED_IF_CAPITALISED),
    _EDGE + _CAPITAL + _joined(_JOINED_OR_NOT),
    rf"{_EDGE}(?:{NAME} ){{1,3}}(?i:street|road|avenue|terrasse) {_HOUSE_LAST}",
    _EDGE + _leading(_LEADING, _WORDS),
    _EDGE + _CAPITAL + _leading(_LEADING_OR_NOT, NAMES),
    rf"\b(?:the )?corner of (?:(?:\d{{1,4}} )?{NAMES}\.?(?: \d{{1,4}})?|{_ORDINAL}) (?:and|&) (?:{NAMES}|{_ORDINAL})",
)
"""These need a word of place before them, or a unit or postcode after."""

POSSIBLE = (
    _english(_LETTERS, f"{_STREET}|{_STREET_OR_NOT}|{_SELDOM_STREET}"),
    _EDGE + _joined(_JOINED_OR_NOT),
    rf"{_EDGE}{_CAPITAL}{_NOT_A_DATE}{NAMES},? {_HOUSE_LAST}",
    rf"(?=\d){_NOT_A_DATE}{_HOUSE_FIRST} (?:The )?{NAMES}",
)
"""Little more than a name beside a number: these must be called an address, or go on as only an address does."""
