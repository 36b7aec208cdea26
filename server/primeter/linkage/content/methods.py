"""How texts, pictures and scenes are looked up, and how two of a kind are compared."""

from collections.abc import Sequence

import numpy as np

from primeter.domain.link import Clue
from primeter.linkage import ratios
from primeter.linkage.content.fingerprint import MIRRORING, Fingerprint
from primeter.linkage.content.matcher import Likeness, Method, Numbers
from primeter.linkage.content.same_picture import same_picture
from primeter.linkage.content.signature import KEY_WORDS, SCENE_BYTES, WORDING, WORDING_HEAD, WORDS
from primeter.linkage.odds import ratio_of

ORDINARY = 22.0
"""In nats. The words of small talk and sayings add up to less."""

_COPIED = 0.8  # of the rarity of the plainer text
_UNSHARED = 0.4  # of its rarity is what a word takes off that only the fuller text has
_RETOLD, _RETOLD_NATS, _RETOLD_BITS = 0.45, 18.0, 76  # the first is of the rarity of the fuller text
_LANDMARK_BITS = 24
_SCENE_BITS = 80  # of 512, which is a cosine of 0.88


def _word_pairs(wordings: Sequence[bytes]) -> tuple[Numbers, Numbers]:
    """The rarest words are those that a retelling keeps, and any two of them seldom meet by chance."""
    words = np.frombuffer(b"".join(wordings), WORDING)["words"].astype(np.int64)
    one, other = np.triu_indices(KEY_WORDS, 1)
    filled = words[:, other] > 0
    return filled.nonzero()[0], (words[:, one] ^ words[:, other])[filled]


def _compare_texts(first: bytes, second: bytes) -> Likeness | None:
    a, b = _rarities(first), _rarities(second)
    shared = sum(min(a[word], b[word]) for word in a.keys() & b.keys()) / 10
    plainer, fuller = sorted((sum(a.values()) / 10, sum(b.values()) / 10))
    meaning = WORDING_HEAD.size
    if shared >= _COPIED * plainer and (telling := shared - _UNSHARED * (fuller - shared) - ORDINARY) > 0:
        most = ratios.MOST_LINKED_TEXT if first[meaning - 1] and second[meaning - 1] else ratios.MOST_TEXT
        return Likeness(min(ratio_of(0.9 * telling), most), Clue.TEXT)
    if shared > max(_RETOLD * fuller, _RETOLD_NATS) and _apart(first[meaning:], second[meaning:]) <= _RETOLD_BITS:
        return Likeness(min(ratio_of(0.5 * (shared - _RETOLD_NATS)), ratios.MOST_PARAPHRASE), Clue.PARAPHRASE)
    return None


def _rarities(wording: bytes) -> dict[int, int]:
    numbers = WORDING_HEAD.unpack_from(wording)
    return dict(zip(numbers[:WORDS], numbers[WORDS:-1], strict=True))


def _landmarks(copies: Sequence[bytes]) -> tuple[Numbers, Numbers]:
    """A look and its mirror image have one key."""
    looks = (Fingerprint.read(copy[1:]).landmarks["look"] for copy in copies)
    keys = [np.unique(np.minimum(each, each ^ MIRRORING) >> (64 - _LANDMARK_BITS)) for each in looks]
    return np.repeat(np.arange(len(keys)), [*map(len, keys)]), np.concatenate(keys).astype(np.int64)


def _compare_pictures(first: bytes, second: bytes) -> Likeness | None:
    if not same_picture(first[1:], second[1:]):
        return None
    return Likeness(ratios.BORROWED_PHOTO if first[0] or second[0] else ratios.OWN_PHOTO, Clue.PHOTO)


def _bands(scenes: Sequence[bytes]) -> tuple[Numbers, Numbers]:
    bands = np.frombuffer(b"".join(scenes), "<u2").astype(np.int64)
    rows, places = np.divmod(np.arange(len(bands)), SCENE_BYTES // 2)
    return rows, places << 16 | bands


def _compare_scenes(first: bytes, second: bytes) -> Likeness | None:
    return Likeness(ratios.SCENE, Clue.SCENE) if _apart(first, second) <= _SCENE_BITS else None


def _apart(first: bytes, second: bytes) -> int:
    return (int.from_bytes(first) ^ int.from_bytes(second)).bit_count()


TEXTS = Method(_word_pairs, _compare_texts, fewest=1, tried=3, crowded=32)
PICTURES = Method(_landmarks, _compare_pictures, fewest=2, tried=3, crowded=64)
SCENES = Method(_bands, _compare_scenes, fewest=1, tried=3, crowded=64)
