"""The faces that stand for an account, and whether two accounts share one."""

from collections.abc import Callable, Sequence
from itertools import product

from primeter.domain.face import Face

SamePerson = Callable[[Face, Face], bool]

_SAMPLE, _MOST = 40, 3
_RECURS = 3  # a face seen less often is a passer-by's or a celebrity's


def regulars(faces: Sequence[Face], same_person: SamePerson) -> tuple[Face, ...]:
    """The faces that recur most among the largest of each photo. Give them in a stable order, such as by item key."""
    groups: list[list[Face]] = []
    for face in faces[:: len(faces) // _SAMPLE + 1]:
        group = next((group for group in groups if same_person(group[0], face)), None)
        if group is None:
            groups.append([face])
        else:
            group.append(face)
    recurring = sorted((group for group in groups if len(group) >= _RECURS), key=len, reverse=True)
    return tuple(max(group, key=lambda face: face.detail) for group in recurring[:_MOST])


def share_a_face(first: Sequence[Face], second: Sequence[Face], same_person: SamePerson) -> bool:
    return any(same_person(a, b) for a, b in product(first, second))
