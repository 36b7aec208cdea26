"""What is assumed of a person about whom nothing has been learnt."""

from primeter.domain.topic import NAMED, SCENE, Topics

_HIDDEN_SCENES = frozenset(
    SCENE + name
    for name in (
        *("id_specimen", "payment_card", "boarding_pass", "ticket", "receipt", "note", "screen", "screenshot"),
        *("medicine", "place_of_worship", "protest", "child", "keys", "car_plate", "house_exterior"),
    )
)
_STRENGTH = 0.1  # weak, so that one decision can outweigh it


def prior(topic: str) -> float:
    """Above 0 to share, below to hide."""
    shared = topic.startswith((SCENE, NAMED)) and topic not in _HIDDEN_SCENES
    return _STRENGTH if shared else -_STRENGTH


def assumed(topics: Topics) -> float:
    return sum(share * prior(topic) for topic, share in topics.items())
