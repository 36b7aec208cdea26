"""Cards and bank accounts."""

from collections.abc import Iterator
from functools import partial

from primeter.analysis.text.identifiers.passage import Passage, any_of, compiled, whole
from primeter.analysis.text.identifiers.recogniser import (
    CUED,
    Hit,
    Recogniser,
    alone,
    compact,
    secret_number,
    stdnum,
)
from primeter.domain.category import Category

_ISSUED = any_of(r"""
    4\d{15} 5[1-5]\d{14} 2[2-7]\d{14} 3[47]\d{13} 3(?:0[0-5]|[689]\d)\d{11} 35[2-8]\d{13} 6(?:011|[245]\d\d)\d{12}
    (?:5018|5019|5020|5038|5893|6304|6759|676[1-3])\d{12}
""")
_CARD_CUE = whole(r"""
    cards? cc credit debit visa master_?card amex american_express maestro discover diners jcb tarjeta carte cb
    (?:kredit|bank|ec-)?karten?(?:nummer)? (?:kreditt|bank|visa)?kort(?:et|nummer|nr)?
""")
_CARD = alone(r"\d{12,19}|\d{4}(?P<gap>[-. \n]| - |  )(?:\d{4}(?P=gap)\d{4}(?P=gap)\d{4}|\d{6}(?P=gap)\d{4,5})")
_LONG_CARD = alone(r"(?:\d{4}[- ]){3}(?:\d{4}[- ])?\d{1,3}")
_ACCOUNT_CUE = whole(r"""
    bank_account (?:account|acct|acc|a/c|routing)\.?_?(?:number|no|num|nr|\#) sort_?code konto(?:nummer|nr)? bankkonto
    n[uú]mero_de_(?:cuenta|compte) cuenta_bancaria compte_bancaire
""")
_IBAN = r"(?<![^\W_])[A-Za-z]{2}\d\d(?=((?:[ -]?[A-Za-z0-9]){11,30}))"
_luhn = stdnum("luhn")


def _any_card(number: str) -> str | None:
    return _luhn(compact(number)) if len(set(compact(number))) > 1 else None


def _issued_card(number: str) -> str | None:
    return _any_card(number) if compiled(_ISSUED).fullmatch(compact(number)) else None


_payment = partial(Recogniser, Category.PAYMENT)

PAYMENTS = (
    _payment("card number", _CARD, _issued_card, _CARD_CUE, bare=0.95, digits=14),
    _payment("card number", _CARD, _any_card, _CARD_CUE, digits=12),
    _payment("card number", _LONG_CARD, _any_card, _CARD_CUE, digits=13),
    _payment(
        "card's security code",
        r"(?i)\b(?:cvv|cvc)2?(?: code| number)?(?: is| es| ist| est| er)?[ :=]{0,3}(?P<it>\d{3,4})\b",
        bare=CUED,
        digits=3,
        triggers=("cvv", "cvc"),
    ),
    _payment("bank account number", alone(r"\d{4}\.\d\d\.\d{5}"), stdnum("no.kontonr"), bare=0.9, digits=11),
    _payment(
        "bank account number",
        rf"(?i){_ACCOUNT_CUE}(?: is| es| ist| est| er| mitt)*[ .:#]{{0,4}}(?P<it>\d(?:[ .-]?\d){{5,19}})(?!\w)",
        cue=_ACCOUNT_CUE,
        digits=6,
    ),
)


def find_ibans(passage: Passage) -> Iterator[Hit]:
    """Words may follow the last group, so each place where it could end is tried."""
    if passage.digits < 10:
        return
    for match in compiled(_IBAN).finditer(passage.text):
        start = match.start()
        for group in compiled(r"[^\W_]+").finditer(passage.text, start, match.end(1) + 1):
            number = compact(passage.text[start : group.end()])
            if len(number) >= 15 and _is_iban(number) and not passage.in_link(start):
                yield Hit(Category.PAYMENT, start, group.end(), CUED, secret_number(number), "bank account number")
                break


def _is_iban(number: str) -> bool:
    from stdnum import iban

    return iban.is_valid(number, check_country=False)
