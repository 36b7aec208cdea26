"""What each output of the model means. The recipe trains in this order."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from primeter.domain.category import Category
from primeter.domain.finding import Facet, Subject


class Entity(StrEnum):
    PERSON = "person"
    PLACE = "place"
    ORGANISATION = "organisation"


CATEGORIES = (
    None,
    Category.HEALTH,
    Category.RELIGION,
    Category.POLITICS,
    Category.ETHNICITY,
    Category.SEXUAL_ORIENTATION,
    Category.TRADE_UNION,
    Category.GENETIC,
    Category.CHILD,
    Category.ADDRESS,
    Category.LOCATION,
    Category.TRAVEL_PLANS,
    Category.WORKPLACE,
    Category.EDUCATION,
    Category.AGE,
    Category.RELATIONSHIP,
    Category.FAMILY,
    Category.FINANCES,
    Category.VEHICLE,
    Category.DEVICE,
    Category.PERSON,
    Category.CREDENTIAL,
)
SUBJECTS = (Subject.SELF, Subject.OTHER, Subject.MENTION)
IMPLIED = (False, True)
FACETS = (None, Facet.HOME, Facet.HERE, Facet.AWAY, Facet.BIRTHDAY, Facet.NAME, Facet.SCHOOL, Facet.ROUTINE)
ENTITIES = (None, Entity.PERSON, Entity.PLACE, Entity.ORGANISATION)


class Scores(NamedTuple):
    """Probabilities: a row for each word, and for `emotion` one for each window."""

    category: NDArray[np.float32]
    subject: NDArray[np.float32]
    implied: NDArray[np.float32]
    facet: NDArray[np.float32]
    entity: NDArray[np.float32]
    emotion: NDArray[np.float32]
