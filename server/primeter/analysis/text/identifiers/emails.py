"""E-mail addresses, also as people spell them out to keep them from robots."""

import re
from collections.abc import Iterator

from primeter.analysis.text.identifiers.passage import Passage, any_of, compiled, whole
from primeter.analysis.text.identifiers.recogniser import CUED, Hit
from primeter.domain.category import Category

_PROVIDER = any_of(r"""
    gmail googlemail hotmail outlook yahoo ymail icloud aol protonmail proton gmx fastmail tutanota yandex btinternet
    comcast wanadoo laposte t-online
""")
_LOCAL = r"(?<![\w@])[^\W_](?:[\w%+-]|[.'](?=\w)){0,63}+"
_LABEL = r"[^\W_][\w-]{0,62}+"
_WRITTEN = (
    rf"{_LOCAL}@(?:(?:{_LABEL}\.){{1,5}}(?:[a-z]{{2,24}}|[A-Z]{{2,24}}|(?<!\.com\.)Com)"
    rf"|{_PROVIDER}(?! ?[.(\[] ?\w| dot))"
    r"(?![A-Za-z0-9@])"
)
_AT = r" ?[(\[{<] ?(?:at|@|arroba|ät) ?[)\]}>] ?| (?:at|arroba|arobase|krøllalfa|alfakrøll) | ?@ ?"
_DOT = r" ?[(\[{<] ?(?:dot|\.|punto|punkt|point) ?[)\]}>] ?| (?:dot|punto|punktum|punkt|point|prikk|\.) |\."
_ENDING = any_of("com net org edu gov io me co uk no se dk fi de at ch fr es it nl be ie ca au nz in br mx eu info")
_SPELLED = (
    rf"(?<![\w@.+-])(?P<local>[^\W_][\w+-]{{0,40}}+(?:(?:{_DOT})[\w+-]{{1,40}}+){{0,3}})(?P<at>{_AT})"
    rf"(?P<domain>(?:{_LABEL}(?:{_DOT})){{1,3}}{_ENDING})(?![\w/@])"
)
_SPELLING_TRIGGER = rf"(?:[ (\[{{<](?:dot|punto|punkt|point|prikk|\.[ )\]])|\.{_ENDING}\b)"
_CUE = whole(r"e-?mail\w* mail contact reach write correo courriel e-?post\w* schreib\w* écri\w+ escr[ií]b\w+")
_INTRODUCED = r"(?:^|[:,\n]|\b(?:is|at|on|to|es|ist|est|er)) ?\Z"
# "Find me at example.com" names a site.
_NOT_A_NAME = any_of(r"""
    me us you him her them it is are was were be am i we they now here there out up on in more look looking online
    available live work works working account accounts e-?mail mail address one down or and today only
""")
_ROLE = any_of(r"""
    info support help helpdesk contact contacto kontakt sales office admin service customer\w* kunde\w+ press presse
    media jobs careers hr bookings? tickets team enquiries inquiries billing privacy abuse security legal no-?reply
    newsletter news tips feedback orders marketing reception webmaster postmaster firmapost soporte ventas
""")
_FILE = r"\.(?:png|jpe?g|gif|svg|webp|js|css)\Z"


def find_emails(passage: Passage) -> Iterator[Hit]:
    if "@" in passage.text and compiled(r"@(?<=\w@)").search(passage.text):
        for match in compiled(_WRITTEN).finditer(passage.text):
            address = match[0].lower()
            is_login = passage.before(match.start(), r"://[^\s/]*\Z", 100) or address.startswith("git@")
            if not is_login and not compiled(_FILE).search(address):
                yield _hit(match.start(), match.end(), CUED, address)
    if compiled(_SPELLING_TRIGGER).search(passage.lower):
        yield from _spelled_out(passage)


def _spelled_out(passage: Passage) -> Iterator[Hit]:
    for match in compiled(_SPELLED).finditer(passage.lower):
        local, domain = (compiled(_DOT).sub(".", match[part]) for part in ("local", "domain"))
        if compiled(_NOT_A_NAME).fullmatch(local) or passage.in_link(match.start()):
            continue
        if _signs(passage, match, local, domain) >= 2:
            yield _hit(match.start(), match.end(), 0.92, f"{local}@{domain}")


def _signs(passage: Passage, match: re.Match[str], local: str, domain: str) -> int:
    """A pointer to a site has the same shape, so one sign that it is an address is not enough."""
    has_provider = compiled(rf"{_PROVIDER}\.").match(domain) is not None
    spells_dot = compiled(r"dot|punto|punkt|prikk|[(\[]").search(match["domain"]) is not None
    if match["at"] == " @" and not (has_provider or spells_dot):  # a handle
        return 0
    signs = (
        has_provider,
        spells_dot,
        not local.isalpha(),
        "@" in match["at"],
        passage.before(match.start(), _INTRODUCED),
        passage.before(match.start(), rf"{_CUE}[^.!?]*\Z", 30),
    )
    return 2 if match["at"].strip()[0] in "([{<" else sum(map(bool, signs))


def _hit(start: int, end: int, confidence: float, address: str) -> Hit:
    public = compiled(rf"{_ROLE}@(?!{_PROVIDER}\.)").match(address) is not None
    return Hit(Category.EMAIL, start, end, confidence, address, public=public)
