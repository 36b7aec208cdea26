"""A post's link spells its id in base 64."""

import re
import string

_DIGITS = f"{string.ascii_uppercase}{string.ascii_lowercase}{string.digits}-_"
_POST = re.compile(r"https://(?:www\.)?instagram\.com/(?:[\w.]+/)?(?:p|reels?|tv)/([\w-]{1,60})", re.ASCII)
_PRIVATE_SUFFIX = 28  # what a private account's links add to the code


def post_url(code: str) -> str:
    return f"https://www.instagram.com/p/{code}/"


def code_in(link: str) -> str | None:
    found = _POST.match(link)
    return found[1] if found else None


def id_of(code: str) -> str:
    number = 0
    for digit in code[:-_PRIVATE_SUFFIX] or code:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return str(number)


def code_of(post_id: str) -> str:
    number, code = int(post_id), ""
    while number > 0:
        number, digit = divmod(number, len(_DIGITS))
        code = _DIGITS[digit] + code
    return code
