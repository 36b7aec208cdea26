"""What the numbering plans say about a string of digits."""

from collections.abc import Iterator
from functools import cache

from primeter.analysis.text.identifiers.passage import any_of, compiled

# A national number is read as that of the first of these where it is valid.
_REGIONS = ("US", "GB", "FR", "NO", "ES", "AU", "IN", "NL", "SE", "CH", "BE", "IE", "DE", "DK", "IT", "BR", "NZ", "ZA")

# Kept for drama and examples, and what people try the product with.
_FICTIONAL = {"US": r"[2-9]\d\d555\d{4}|555\d{7}", "GB": r"7700900\d{3}|1632960\d{3}"}
_FREE = any_of(
    r"18(?:00|33|44|55|66|77|88)\d{7} 44(?:80[08]|3\d\d|8[47]\d)\d{6,7} 611[38]00\d{6} (?:3[1-49]|4[1679])800\d+"
)


def is_for_business(e164: str) -> bool:
    return compiled(_FREE).fullmatch(e164, 1) is not None


def international(written: str, *, strict: bool) -> str | None:
    import phonenumbers

    try:
        number = phonenumbers.parse(written)
    except phonenumbers.NumberParseException:
        return None
    if phonenumbers.is_possible_number_with_reason(number) != phonenumbers.ValidationResult.IS_POSSIBLE:
        return None
    if strict and not phonenumbers.is_valid_number(number):
        return None
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)


def national(digits: str, likely_region: str | None) -> str | None:
    regions = (likely_region, *_REGIONS) if likely_region else _REGIONS
    return next(readings(digits, regions), None)


def readings(digits: str, regions: tuple[str, ...] = _REGIONS) -> Iterator[str]:
    """Asks each plan's own pattern, which is far quicker than parsing once for each region."""
    for region in regions:
        code, pattern = _plan(region)
        if match := compiled(pattern).fullmatch(digits):
            yield f"+{code}{match[1]}"


def usual_groups(e164: str) -> list[str]:
    import phonenumbers

    written = phonenumbers.format_number(phonenumbers.parse(e164), phonenumbers.PhoneNumberFormat.NATIONAL)
    return compiled(r"\d+").findall(written)


@cache
def _plan(region: str) -> tuple[int | None, str]:
    from phonenumbers import PhoneMetadata

    plan = PhoneMetadata.metadata_for_region(region)
    assert plan is not None
    kinds = (plan.mobile, plan.fixed_line, plan.toll_free, plan.uan)
    patterns = [kind.national_number_pattern for kind in kinds if kind and kind.national_number_pattern]
    if region == "US":  # Canada and the Caribbean share the plan
        patterns.append(r"[2-9][0-8]\d[2-9]\d{6}")
    if region in _FICTIONAL:
        patterns.append(_FICTIONAL[region])
    trunk = plan.national_prefix or ""
    if region in ("US", "IN", "BR"):  # where people leave it out
        trunk += "?"
    return plan.country_code, f"{trunk}({'|'.join(patterns)})"
