"""Phone numbers: those written as only a phone number is, and any other that the words nearby call one."""

from collections.abc import Iterator

from primeter.analysis.text.identifiers import dialling
from primeter.analysis.text.identifiers.other_numbers import COUNTED, has_everyday_shape, is_labelled_otherwise
from primeter.analysis.text.identifiers.passage import Passage, any_of, compiled, whole
from primeter.analysis.text.identifiers.recogniser import CUED, Hit
from primeter.domain.category import Category

# By the region that a cue's language suggests.
_CUES = {
    "NO": r"ring\w*_(?:meg|oss|på) tlf mobil(?:en|nummer\w*|nr) (?:telefon)?nummeret (?:mitt|nytt)_nummer vipps\w*",
    "DE": r"ruf\w* anruf\w* handy\w* erreich\w+ (?:meine|neue|seine|ihre)_nummer festnetz",
    "ES": r"ll[aá]m\w+ tel[eé]fono m[oó]vil celular tfno (?:mi|su|nuevo)_n[uú]mero wasap escr[ií]b\w+",
    "FR": r"(?:r?appel|joign|contacte)\w+ téléphone tél portable (?:mon|son|nouveau)_numéro joindre",
    "US": r"""
        (?:tele|cell)?phone[sd]? tel ph mobile? mob cell landline fax desk call(?:s|ed|ing)?(?!_of) ring dial\w* txt sms
        text(?:s|ed)? (?<!error_)messages? msg voicemail whats_?app viber facetime hmu hit_me_up contact rsvp telefon\w*
        (?:answer|reach)\w*_(?:me|us|him|her|them|out|at|on) (?:hot|help|life)line mobil
        (?:my|his|her|their|our|new|work|home|'s)_(?:number|num|no\.|digits|\#)
    """,
}
_CUE = "(?:{}|[☎📞📱📲])".format("|".join(f"(?P<{region}>{whole(words)})" for region, words in _CUES.items()))
_CUE_BEFORE = rf"{_CUE}\.?(?:[^.!?\d]|[!?]\s*\Z){{0,32}}\Z"
# A short number with little punctuation could be anything, so a small word must lead from the cue to it.
_CONNECTOR = whole("is at on to me us via number no nr 's es al ist unter an est au le er på meg")
_LEADS_TO_IT = rf"(?:{_CUE}|{_CONNECTOR}|:)\W*\Z"
_SHORT = r"[1-9]\d{6,7}|[1-9]\d{3}\D\d{4}"
_CUE_AFTER = (
    r"[ (,-]{1,3}(?:is my (?:\w+ )?(?:number|cell|phone)|(?:call|text) me|(?:mobile|cell|fax|office|home|work)(?! ?\w))"
)

_RUN = (
    r"(?<![\w$€£@])(?<![A-Z\d]-)(?:(?<!\d[,:./])|(?<=\d{4}[,/]))(?:\(?\+ ?|\()?\d++"
    r"(?:(?:\) ?-?| ?\(|[-.]|(?<!-\d{4})/| [-/] |  ?\+?)\d++)*+"
)
_CHAT_LINK = r"wa\.me/\+?(\d{8,15})\b"
_CHUNK = r"[(+][(+ ]*\d\S*|\d\S*"
_EXTENSION = r" ?(?:x|ext\.? ?)\d{1,5}\b"
_GOES_ON = r"[\w%@]|:\d|(?<!\d{4}),\d"
_AFTERTHOUGHT = rf"\d\d?(?:/\d\d?\b| (?:[ap]m|{any_of(COUNTED)})\b)"  # "24/7", "9 pm", "24 hours"
_IN_FOURS = r"(?:\d{4}[- ]){3}\d{4}"  # cards, vouchers and parcels
_UNMISTAKABLE = any_of(r"""
    (?:1[-._])?\(\d{3}\)[-_]?\d{3}[-._]?\d{4} (?:1-)?[2-9]\d\d-\d{3}-\d{4} (?:1\.)?[2-9]\d\d\.\d{3}\.\d{4}
    (?:\+1[-_])?555-01\d\d \+1_555_01\d\d
""")
_KNOWN_BY_PREFIX = r"0[127]\d{9}|0[467]\d{8}|01[5-7]\d{8,9}"
_CUSTOMARY = r"(?P<NO>[49]\d\d \d\d \d{3})|(?P<IN>[6-9]\d{4} \d{5})"  # though not how the plans write them
# Lottery draws, thousands and part numbers look the same.
_AMBIGUOUS = r"\d+|[1-9]\d(?:\D\d\d){3}|[1-9]\d{0,2}(?:[ .]\d{3})+|[1-9]\d*\D\d{1,4}"
_MOST_CHUNKS = 8


def find_phones(passage: Passage) -> Iterator[Hit]:
    if passage.digits < 7:
        return
    for link in compiled(_CHAT_LINK).finditer(passage.lower):
        if value := dialling.international(f"+{link[1]}", strict=False):
            yield Hit(Category.PHONE, *link.span(1), CUED, value)
    for run in compiled(_RUN).finditer(passage.text):
        if len(run[0]) < 7 or compiled(_IN_FOURS).match(run[0]):
            continue
        chunks = [chunk.span() for chunk in compiled(_CHUNK).finditer(passage.text, *run.span())]
        goes_on = passage.after(run.end(), _GOES_ON) and not passage.after(run.end(), _EXTENSION)
        if goes_on or (len(chunks) > 1 and passage.after(chunks[-1][0], _AFTERTHOUGHT)):
            chunks.pop()
        yield from _split(passage, chunks)


def _split(passage: Passage, chunks: list[tuple[int, int]]) -> Iterator[Hit]:
    """A run may hold several numbers, or a number beside a time or a year."""
    taken = 0
    expected = True
    for index, (start, first_end) in enumerate(chunks):
        if start < taken:
            continue
        first = passage.text[start:first_end]
        if not (expected or len(first) >= 10 or first[0] in "+(" or (first[0] == "0" and len(first) >= 4)):
            continue
        ends = [end for _, end in reversed(chunks[index : index + _MOST_CHUNKS]) if 7 <= end - start <= 26]
        hit = next(filter(None, (_certain(passage, start, end) for end in ends)), None)
        if hit is None and expected:
            hit = next(filter(None, (_likely(passage, start, end, end == chunks[-1][1]) for end in ends)), None)
        expected = hit is not None
        if hit:
            taken = hit.end
            yield hit


def _certain(passage: Passage, start: int, end: int) -> Hit | None:
    written = passage.text[start:end]
    groups = compiled(r"\d+").findall(written)
    digits = "".join(groups)
    if not 7 <= len(digits) <= 17 or has_everyday_shape(written):
        return None
    if compiled(_UNMISTAKABLE).fullmatch(written):
        value: str | None = f"+1{digits[-10:]}" if len(digits) >= 10 else digits[-7:]
    elif dialled := _from_abroad(written):
        value = dialling.international(dialled, strict=True)
    elif compiled(_KNOWN_BY_PREFIX).fullmatch(digits) and len(groups) <= 5:
        value = _national(passage, start, digits)
    elif custom := compiled(_CUSTOMARY).fullmatch(written):
        value = dialling.national(digits, custom.lastgroup)
    elif compiled(_AMBIGUOUS).fullmatch(written):
        return None
    else:
        value = _as_usually_written(digits, groups)
    return _hit(passage, start, end, CUED if _is_cued(passage, start, end) else 0.92, value) if value else None


def _likely(passage: Passage, start: int, end: int, is_whole_run: bool) -> Hit | None:
    written = passage.text[start:end]
    groups = compiled(r"\d+").findall(written)
    digits = "".join(groups)
    if not 7 <= len(digits) <= 15 or has_everyday_shape(written):
        return None
    dialled = _from_abroad(written)
    value = dialling.international(dialled, strict=False) if dialled else None
    if not (value and written[0] != "0") and not _is_cued(passage, start, end):
        return None
    if compiled(_SHORT).fullmatch(written) and not (
        passage.before(start, _LEADS_TO_IT) or passage.after(end, _CUE_AFTER)
    ):
        return None
    value = value or _national(passage, start, digits)
    return _hit(passage, start, end, 0.9, value or digits) if value or is_whole_run else None


def _from_abroad(written: str) -> str | None:
    prefix = compiled(r"\(?(?:\+|00(?=[1-9]))").match(written)
    return "+" + written[prefix.end() :] if prefix else None


def _as_usually_written(digits: str, groups: list[str]) -> str | None:
    for reading in dialling.readings(digits):
        usual = dialling.usual_groups(reading)
        if groups in (usual, ["1", *usual]) or (digits[0] == "0" and len(digits) >= 10 and groups[0] == usual[0]):
            return reading
    return None


def _national(passage: Passage, start: int, digits: str) -> str | None:
    cue = passage.before(start, _CUE)
    return dialling.national(digits, cue.lastgroup if cue else None)


def _is_cued(passage: Passage, start: int, end: int) -> bool:
    return bool(passage.before(start, _CUE_BEFORE) or passage.after(end, _CUE_AFTER))


def _hit(passage: Passage, start: int, end: int, confidence: float, value: str) -> Hit | None:
    if passage.in_link(start) or (passage.text[start] != "+" and is_labelled_otherwise(passage, start, end)):
        return None
    if extension := passage.after(end, _EXTENSION):
        end = extension.end()
    if passage.text[start] == "(" and ")" not in passage.text[start:end]:
        start += 1
    return Hit(Category.PHONE, start, end, confidence, value, public=dialling.is_for_business(value))
