import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from primeter.analysis.face.alignment import EYES, aligned


@given(st.floats(0.5, 5), st.floats(-np.pi, np.pi))
def test_the_eyes_land_in_place_at_any_size_and_tilt(zoom, tilt):
    half = 26 * zoom * np.exp(1j * tilt)
    eyes = [200 + 200j - half, 200 + 200j + half]
    y, x = np.mgrid[:400, :400]
    spots = [255 * np.exp(-((np.abs(x + 1j * y - eye) / (3 * zoom)) ** 2)) for eye in eyes]
    face = aligned(np.dstack([*spots, x * 0]).astype(np.uint8), [(eye.real, eye.imag) for eye in eyes])
    for channel, place in enumerate(EYES):
        weights = face[..., channel] / face[..., channel].sum()
        assert (weights.sum(0) @ np.arange(128), weights.sum(1) @ np.arange(128)) == pytest.approx(place, abs=0.3)


def test_fine_stripes_shrink_to_grey():
    stripes = np.zeros((1200, 1200, 3), np.uint8)
    stripes[:, ::2] = 255
    assert np.abs(aligned(stripes, ((400, 400), (790, 400))).astype(int) - 128).max() < 25


@pytest.mark.parametrize("apart", [20, 400])
def test_outside_the_picture_is_black(apart):
    white = np.full((50, 50, 3), 255, np.uint8)
    assert not aligned(white, ((5000, 5000), (5000 + apart, 5000))).any()
    assert not aligned(white, ((-5000, -5000), (-5000 + apart, -5000))).any()
