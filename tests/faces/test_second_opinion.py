from types import SimpleNamespace

import numpy as np
import pytest

from primeter.analysis.face.second_opinion import second_opinion
from primeter.domain.face import Part


def found(eyes_apart):
    """YuNet's row for a face that looks to the viewer's left, in a picture of half the size."""
    row = np.array([[100, 50, 80, 100, 108, 90, 108 + eyes_apart, 90, 102, 110, 110, 125, 120, 125, 0.9]], np.float32)
    return second_opinion(np.zeros((400, 768, 3), np.uint8), SimpleNamespace(faces=lambda *_: row))


def test_a_head_from_the_side_is_sized_by_its_height():
    (head,) = found(eyes_apart=8).profiles
    assert head.visible == {Part.RIGHT_EYE, Part.NOSE, Part.MOUTH}
    assert np.array(head.eyes) == pytest.approx(np.array([(282, 180), (354, 180)]))


def test_a_face_from_the_front_is_left_to_our_verifier():
    assert found(eyes_apart=35) == ([((216, 180), (286, 180))], [])
