"""The numbers that fill people's posts and identify nobody."""

from primeter.analysis.text.identifiers.passage import Passage, any_of, compiled, whole

_LABELS = r"""
    order tracking parcel shipment invoice receipt ref reference confirmation serial s/n sku ean upc barcode issn doi
    isbn(?:-?1[03])? imei hash commit version ver firmware build transaction txn timestamp epoch scores? lotto lottery
    patent coupon voucher friend_code fedex ups usps dhl pedido factura seguimiento referencia bestellung commande
    (?:bestell|sendungs|rechnungs|auftrags|kunden|ordre|sporings|faktura|bestillings)(?:nummer|nr) facture suivi colis
    ordre org\.?_?nr kid-?n\w+
    (?:booking|reservation|ticket|case|claim|model|part|item|tweet|status|post|package|flight)(?=_?(?:\#|n[uo]|id))
"""
_FILLER = any_of("number numbers num no nr id code is was are were número numéro de es est ist er")
_LABELLED = rf"(?<!\bto ){whole(_LABELS)}(?:[ .:#=°-]{{1,3}}{_FILLER}){{0,3}}[ :#=]{{0,4}}(?:(?<=no|nr|ef)\. ?)?\Z"
_CURRENCY = r"(?:[$€£¥₹]|\b(?:kr|nok|sek|dkk|usd|eur|gbp|rs)\.?) ?\Z"

COUNTED = """
    dollars? euros? pounds? bucks kr kroner nok sek dkk usd eur gbp views likes followers subscribers streams points
    pts votes people times copies steps km kms miles? meters? metres? feet ft kg lbs bytes seconds? secs? minutes?
    mins? hours? hrs? days? weeks? months? years? yrs? characters chars digits letters personas personnes menschen
    minutos horas d[ií]as años meses veces minuten stunden tagen? jahren? mal heures jours ans minutter timer dager år
"""
_QUANTITY = rf" ?(?:[%€£$°]|{any_of(COUNTED)}\b)"

_YEAR = r"(?:19|20)\d\d"
_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_CLOCK = r"(?:[01]?\d|2[0-4])\.?[0-5][05]"
_EVERYDAY = "|".join(
    (
        rf"(?:{_YEAR}[-./ ]{_DAY}[-./ ]{_DAY}|{_DAY}[-./ ]{_DAY}[-./ ]{_YEAR})(?: .*)?",
        rf"{_DAY}[./]{_DAY}(?:[./]\d\d)? ?[- ] ?(?:{_DAY}[./]{_DAY}(?:[./]\d\d)?|{_CLOCK})",
        r"20[0-3]\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])",
        rf"\(?(?:1\d|20)\d\d\)?(?:[-/ ]+{_YEAR})+",
        rf"{_CLOCK} ?- ?{_CLOCK}",
        r"\d{1,3}[-/]\d{1,3}(?: \(?\d{1,3}[-/]\d{1,3}\)?)+",  # scores
        r"\d+\.\d+(?: -?\d+\.\d+)*",  # decimals and coordinates
        r"[1-9]\d{0,2}(?:[ .]\d{3})*[ .]000|[1-9]\d*0{5}|[1-9]\d*0 ?- ?[1-9]\d*00",  # round amounts and ranges
        r"\d(?:[-. ]\d\d?)+(?<!\d\d)",  # counting, and formations
        r"(?:\d{1,3}\.){3}(?:\d|1\d\d|2[0-5]\d)",  # versions and local networks
    )
)


def is_labelled_otherwise(passage: Passage, start: int, end: int) -> bool:
    if passage.before(start, _LABELLED):
        return True
    could_be_an_amount = compiled(r"[1-9](?:\d*|\d{0,2}(?:[ .]\d{3})+)").fullmatch(passage.text, start, end)
    return bool(could_be_an_amount and (passage.before(start, _CURRENCY, 6) or is_quantity(passage, end)))


def is_quantity(passage: Passage, end: int) -> bool:
    return passage.after(end, _QUANTITY) is not None


def has_everyday_shape(number: str) -> bool:
    """A date, time, score, decimal or round amount."""
    return compiled(_EVERYDAY).fullmatch(number) is not None
