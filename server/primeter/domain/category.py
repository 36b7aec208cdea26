"""The kinds of personal information, with the words that people see for them."""

from enum import StrEnum


class Tier(StrEnum):
    SENSITIVE = "sensitive"
    SEMI_SENSITIVE = "semi_sensitive"
    NON_SENSITIVE = "non_sensitive"


class Category(StrEnum):
    HEALTH = "health"
    RELIGION = "religion"
    POLITICS = "politics"
    ETHNICITY = "ethnicity"
    SEXUAL_ORIENTATION = "sexual_orientation"
    TRADE_UNION = "trade_union"
    GENETIC = "genetic"
    FACE = "face"
    PERIOCULAR = "periocular"
    CHILD = "child"
    PHONE = "phone"
    EMAIL = "email"
    ADDRESS = "address"
    GOVERNMENT_ID = "government_id"
    PAYMENT = "payment"
    CREDENTIAL = "credential"
    IP_ADDRESS = "ip_address"
    LOCATION = "location"
    WORKPLACE = "workplace"
    EDUCATION = "education"
    AGE = "age"
    RELATIONSHIP = "relationship"
    FAMILY = "family"
    FINANCES = "finances"
    TRAVEL_PLANS = "travel_plans"
    VEHICLE = "vehicle"
    PERSON = "person"
    DEVICE = "device"
    PERSONALITY = "personality"  # only ever inferred, from many items

    @property
    def label(self) -> str:
        """A noun that reads well after "your" or "someone else's"."""
        return _LABELS.get(self, self.value.replace("_", " "))


_LABELS = {
    Category.POLITICS: "political views",
    Category.ETHNICITY: "ethnic origin",
    Category.TRADE_UNION: "trade union membership",
    Category.GENETIC: "genetic information",
    Category.PERIOCULAR: "eyes",
    Category.CHILD: "child's details",
    Category.PHONE: "phone number",
    Category.EMAIL: "e-mail address",
    Category.ADDRESS: "street address",
    Category.GOVERNMENT_ID: "ID number",
    Category.PAYMENT: "card or bank details",
    Category.CREDENTIAL: "password or secret key",
    Category.IP_ADDRESS: "IP address",
    Category.WORKPLACE: "work",
    Category.RELATIONSHIP: "love life",
    Category.PERSON: "name",
}
