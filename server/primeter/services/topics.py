"""Which of the person's topics a photo or a post is of."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from primeter.analysis.photo.prompts import CONCEPTS
from primeter.domain.photo import Photo
from primeter.domain.topic import DETAILS, SCENE, Topic, TopicKind, Topics
from primeter.runtime.catalogue import IMAGE
from primeter.services.installation import Installation

if TYPE_CHECKING:
    from primeter.analysis.photo.concepts import Concepts

_LEAST = 0.01
_LABELS = {
    "alcohol": "alcohol",
    "car_plate": "cars and number plates",
    "city": "streets and cities",
    "food": "food",
    "group_of_people": "groups of people",
    "home_interior": "rooms in a home",
    "house_exterior": "houses",
    "id_specimen": "identity documents",
    "medicine": "medicine",
    "place_of_worship": "places of worship",
    "receipt": "receipts and bills",
    "sport": "sport",
    "payment_card": "bank cards",
    "boarding_pass": "boarding passes",
    "keys": "keys",
    "note": "notes and letters",
    "advertising": "signs and posters",
    "child": "children",
    "portrait": "faces",
    "animal": "other animals",
    "drink": "soft drinks",
    "thing": "everyday things",
    "clothes": "clothes",
    "transport": "bicycles, boats and other transport",
    "place": "sights and venues",
    "art": "art and graphics",
    "texture": "patterns and textures",
}
SCENES = tuple(Topic(SCENE + name, f"Photos of {_LABELS.get(name, name + 's')}", TopicKind.SCENE) for name in CONCEPTS)


class TopicFinder:
    def __init__(self, installation: Installation) -> None:
        self._installation = installation

    def all(self) -> list[Topic]:
        return [*DETAILS, *SCENES]

    def of_photo(self, photo: Photo) -> Topics:
        if not photo.embedding:
            return {}
        scenes = self._concepts.scenes(np.frombuffer(photo.embedding, np.float16).astype(np.float32))
        return {SCENE + name: share for name, share in scenes.items() if share >= _LEAST}

    def of_text(self, text: str) -> Topics:
        return {}

    @cached_property
    def _concepts(self) -> "Concepts":
        from primeter.analysis.photo.concepts import Concepts  # it loads Pillow, which text must not wait for

        return Concepts(self._installation.models.folder(IMAGE))
