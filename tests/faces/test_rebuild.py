import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from primeter.analysis.face.alignment import BAND
from primeter.analysis.face.rebuild import Rebuilder
from primeter.analysis.face.rebuild_blend import blended, known_pixels
from primeter.services.demo.faces import face

HIDDEN = np.r_[: BAND.start, BAND.stop : 128]


@pytest.fixture(scope="module")
def rebuilder():
    return Rebuilder()


def pixels(seed):
    return np.asarray(face(seed))


def distance(one, other, rows=HIDDEN):
    return np.abs(one[rows].astype(float) - other[rows]).mean()


@pytest.mark.parametrize("refined", [False, True])
def test_the_face_holds_the_real_band(rebuilder, refined):
    band = pixels(1)[BAND]
    rebuilt = rebuilder.rebuild(band, refined=refined)
    assert (rebuilt.shape, rebuilt.dtype) == ((128, 128, 3), np.uint8)
    assert np.array_equal(rebuilt[BAND][known_pixels(band)], band[known_pixels(band)])


def test_the_hidden_part_is_closer_to_the_truth_than_the_mean_face_is(rebuilder):
    faces = [pixels(seed) for seed in range(10)]
    errors = [distance(rebuilder.rebuild(each[BAND], refined=False), each) for each in faces]
    assert np.mean(errors) < 0.75 * np.mean([distance(np.mean(faces, axis=0), each) for each in faces])


def test_refining_comes_closer(rebuilder):
    faces = [pixels(seed) for seed in range(3)]
    quick, refined = (
        sum(distance(rebuilder.rebuild(each[BAND], refined=way), each) for each in faces) for way in (False, True)
    )
    assert refined < quick


def test_a_black_border_is_drawn_over(rebuilder):
    whole = pixels(2)
    rebuilt = rebuilder.rebuild(np.pad(whole[BAND][6:-4, 14:-18], ((6, 4), (14, 18), (0, 0))), refined=True)
    border = np.r_[BAND.start : BAND.start + 6, BAND.stop - 4 : BAND.stop]
    assert distance(rebuilt, whole, border) < 0.25 * whole[border].mean()


def test_threads_get_the_same_faces(rebuilder):
    bands, fresh = [pixels(seed)[BAND] for seed in range(4)], Rebuilder()
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda band: fresh.rebuild(band, refined=False), bands))
    assert np.array_equal(together, [rebuilder.rebuild(band, refined=False) for band in bands])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("level", [0, 255])
def test_a_blank_band_breaks_nothing(level):
    assert Rebuilder(steps=2).rebuild(np.full((32, 128, 3), level, np.uint8), refined=True).std() > 0


def test_a_whole_face_is_refused(rebuilder):
    with pytest.raises(ValueError, match="An eye band is"):
        rebuilder.rebuild(pixels(0), refined=False)


@settings(max_examples=20)
@given(st.integers(10, 255), st.integers(0, 255))
def test_blending_leaves_no_step(real, drawn):
    band = np.full((32, 128, 3), real, np.uint8)
    result = blended(np.full((128, 128, 3), drawn, np.float32), band, known_pixels(band))
    assert np.abs(np.diff(result.astype(int), axis=0)).max() <= 1 + 0.1 * abs(real - drawn)


def test_black_pupils_are_not_taken_for_a_border():
    band = np.full((32, 128, 3), 150, np.uint8)
    band[15:21, 32:38] = band[:, :10] = 0
    known = known_pixels(band)
    assert known[15:21, 32:38].all()
    assert not known[:, :10].any()


def test_refining_needs_no_torch():
    program = (
        "import sys, numpy; from primeter.analysis.face.rebuild import Rebuilder;"
        "Rebuilder(steps=1).rebuild(numpy.full((32, 128, 3), 99, 'uint8'), refined=True);"
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
