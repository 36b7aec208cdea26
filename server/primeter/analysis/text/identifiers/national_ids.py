"""Numbers that a state gives to a person.

One check digit lets every tenth number through, so a shape counts without its cue only where the punctuation, letters
or a date within it make chance unlikely.
"""

from collections.abc import Callable

from primeter.analysis.text.identifiers.passage import compiled, whole
from primeter.analysis.text.identifiers.recogniser import Recogniser, alone, secret_number, stdnum
from primeter.domain.category import Category

_ANY_ID = r"national_id(?:entity)? id_(?:number|no|card) identity_(?:number|card) personal_(?:id|number) tax_id"
_SSN = r"ssn ss\# social_security social_sec my_social itin seguro_social"
_NORWEGIAN = r"f(?:ø|o|oe)dsels(?:nummer|nr)\w* person(?:nummer|nr)\w* fnr pnr d-nummer"
_INSURANCE = "national_insurance ni_(?:number|no) nino my_ni"
_SIN = "social_insurance my_sin sin_?(?::|number|is) nas"
_DOCUMENT = r"(?=[A-Za-z-]{0,9} ?\d)[A-Za-z0-9]{1,18}(?:-[A-Za-z0-9]{1,9}){0,4}(?:(?<=\d) \d{3,7}){0,3}"
_IS = r"(?:[ .:#°-]{1,3}(?:number|num|no|nr|n|id|is|was|es|ist|lautet|est|er|mitt))*+[ .:#°]{1,4}"


def _id(
    what: str, shape: str, check: Callable[[str], str | None], cue: str, digits: int, bare: float = 0
) -> Recogniser:
    return Recogniser(Category.GOVERNMENT_ID, what, alone(shape), check, whole(cue), bare, digits)


def _document_number(number: str) -> str | None:
    is_years = compiled(r"20\d\d[- ]20\d\d").fullmatch(number)
    return secret_number(number) if sum(map(str.isdigit, number)) >= 5 and not is_years else None


def _document(what: str, names: str) -> Recogniser:
    """These have no check digit, so the name must come right before the number."""
    shape = rf"(?i){whole(names)}{_IS}(?P<it>{_DOCUMENT})(?![\w/]|\.\d)"
    return Recogniser(Category.GOVERNMENT_ID, what, shape, _document_number, whole(names), digits=5)


NATIONAL_IDS = (
    # Numbers from 900 up are taxpayer numbers, and python-stdnum refuses well-known examples, which may be typed too.
    _id("social security number", r"(?!000|666)\d{3}-(?!00)\d\d-(?!0000)\d{4}", secret_number, _SSN, 9, bare=0.85),
    _id("social security number", r"\d{3}[-. ]?\d\d[-. ]?\d{4}", secret_number, _SSN, 9),
    _id("national ID number", r"\d\d[01]\d{3} ?\d{5}", stdnum("no.fodselsnummer"), _NORWEGIAN, 11, bare=0.9),
    _id("national ID number", r"(?:19|20)?\d{6}[-+]\d{4}", stdnum("se.personnummer"), _NORWEGIAN, 10, bare=0.9),
    _id("national ID number", r"(?:19|20)?\d{6} ?\d{4}", stdnum("se.personnummer"), _NORWEGIAN, 10),
    _id("national ID number", r"\d{6}[- ]?\d{4}", stdnum("dk.cpr"), r"cpr personnummer\w*", 10),
    _id("national ID number", r"\d{6}-?\d{4}", stdnum("is_.kennitala"), "kennitala kt", 10),
    _id("national ID number", r"\d{6}[-+A-FU-Y]\d{3}[0-9A-Ya-y]", stdnum("fi.hetu"), "hetu henkilötunnus", 9, bare=0.9),
    _id("tax number", r"\d\d ?\d{3} ?\d{3} ?\d{3}", stdnum("de.idnr"), r"steuer[-\w]* idnr identifikationsnummer", 11),
    _id("national ID number", r"\d\d\.?\d{3}\.?\d{3}-?[A-Z]", stdnum("es.dni"), "dni nif", 8, bare=0.9),
    _id("national ID number", r"\d{8}[- ]?[A-Za-z]", stdnum("es.dni"), "dni nif", 8),
    _id("national ID number", r"[XYZxyz]-?\d{7}-?[A-Za-z]", stdnum("es.nie"), "nie", 7, bare=0.9),
    _id("social security number", r"[12] \d\d \d\d \d[\dAB] \d{3} \d{3} \d\d", stdnum("fr.nir"), "nir", 14, bare=0.9),
    _id("social security number", r"[12]\d{5}[\dAB]\d{6} ?\d\d", stdnum("fr.nir"), r"nir s[ée]cu\w* vitale", 14),
    _id("national ID number", r"\d{4}[. ]?\d\d[. ]?\d{3}", stdnum("nl.bsn"), "bsn burgerservicenummer sofinummer", 9),
    _id("national ID number", r"\d\d\.\d\d\.\d\d-\d{3}\.\d\d", stdnum("be.nn"), "rijksregisternummer", 11, bare=0.9),
    _id("social security number", r"756\.\d{4}\.\d{4}\.\d\d", stdnum("ch.ssn"), "ahv avs", 13, bare=0.9),
    _id(
        "National Insurance number",
        r"(?!BG|GB|NK|KN|TN|NT|ZZ)[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?\d\d ?\d\d ?\d\d ?[A-D]",
        secret_number,
        _INSURANCE,
        6,
        bare=0.85,
    ),
    _id("National Insurance number", r"[A-Za-z]{2} ?\d\d ?\d\d ?\d\d ?[A-Da-d]", secret_number, _INSURANCE, 6),
    _id("NHS number", r"\d{3}[- ]?\d{3}[- ]?\d{4}", stdnum("gb.nhs"), r"nhs_?(?:number|num|no|\#|:) my_nhs_is", 10),
    _id("national ID number", r"\d{7}[A-Wa-w]{1,2}", stdnum("ie.pps"), "ppsn?", 7),
    _id("social insurance number", r"\d{3}[- ]?\d{3}[- ]?\d{3}", stdnum("ca.sin"), _SIN, 9),
    _id("tax number", r"\d{3} ?\d{3} ?\d{2,3}", stdnum("au.tfn"), "tfn tax_file_number", 8),
    _id("Aadhaar number", r"\d{4}[- ]?\d{4}[- ]?\d{4}", stdnum("in_.aadhaar"), "aadh?aa?r uidai", 12),
    _id("tax number", r"[A-Z]{3}P[A-Z]\d{4}[A-Z]", stdnum("in_.pan"), "pan", 4, bare=0.8),
    _id("tax number", r"\d{3}\.\d{3}\.\d{3}-\d\d", stdnum("br.cpf"), "cpf", 11, bare=0.95),
    _id("tax number", r"\d{9}-?\d\d", stdnum("br.cpf"), "cpf", 11),
    _id(
        "tax number", r"(?i:[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z])", stdnum("it.codicefiscale"), "fiscale", 7, bare=0.95
    ),
    _id("national ID number", r"(?i:[A-Z]{4}\d{6}[HM][A-Z]{5}\w\d)", stdnum("mx.curp"), "curp", 7, bare=0.95),
    _id("national ID number", r"\d{11}", stdnum("pl.pesel"), "pesel", 11),
    _id("national ID number", r"\d{6} ?\d{4} ?\d{3}", stdnum("za.idnr"), "sa_id", 13),
    _id("national ID number", r"\d{17}[\dXx]", stdnum("cn.ric"), "resident_id", 17),
    _document(
        "passport number",
        r"passport pasaporte passeport passaporto paspoort (?:reise)?pass-?(?:nummer(?:et)?|nr) reisepass",
    ),
    _document(
        "driving licence number",
        r"""
        driv(?:ing|er'?s?)_licen[cs]e licen[cs]e_(?:number|no) dl_?(?:number|no|\#) f[üu]hrerschein(?:nummer)?
        (?:carnet|carné|permiso|licencia)_de_conducir permis_de_conduire førerkort(?:nummer(?:et)?|nr)?
        """,
    ),
    # A mistyped number still gives away nearly all of the real one.
    _document("ID number", rf"{_ANY_ID} {_NORWEGIAN} dni cpr (?:personal)?ausweis(?:nummer)? carte_d'identité"),
)
