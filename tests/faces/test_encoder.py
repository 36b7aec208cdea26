import itertools

import cv2
import numpy as np
import pytest

from primeter.analysis.face.alignment import BAND
from primeter.analysis.face.eye_encoder import EyeEncoder
from primeter.services.demo.faces import face

SEEDS = range(12)


@pytest.fixture(scope="module")
def encoder():
    return EyeEncoder()


def pixels(seed):
    return np.asarray(face(seed))


def bordered(rgb):
    return np.pad(rgb[BAND][4:-3, 12:-16], ((4, 3), (12, 16), (0, 0)))


CHANGES = {
    "shifted": lambda rgb: np.roll(rgb, (1, 2), (0, 1))[BAND],
    "low resolution": lambda rgb: cv2.resize(cv2.resize(rgb, (48, 48), interpolation=cv2.INTER_AREA), (128, 128))[BAND],
    "darker": lambda rgb: (rgb[BAND] * 0.6).astype(np.uint8),
    "cut closer": bordered,
}


@pytest.mark.parametrize("band", [pixels(0)[BAND], np.zeros((32, 128, 3), np.uint8)], ids=["eyes", "black"])
def test_an_embedding_is_a_unit_vector(encoder, band):
    embedding = encoder.embed(band)
    assert embedding.dtype == np.float32
    assert embedding.ndim == 1
    assert np.linalg.norm(embedding) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("change", CHANGES)
def test_changed_eyes_match_their_own_face_best(encoder, change):
    originals = np.stack([encoder.embed(pixels(seed)[BAND]) for seed in SEEDS])
    for seed in SEEDS:
        cosines = originals @ encoder.embed(CHANGES[change](pixels(seed)))
        assert cosines.argmax() == seed
        assert cosines[seed] > EyeEncoder.THRESHOLD


def test_most_strangers_do_not_match(encoder):
    """Truncation pulls synthetic faces towards one mean, so far more match than the 1% of real strangers."""
    embeddings = [encoder.embed(pixels(seed)[BAND]) for seed in SEEDS]
    matches = [one @ other >= EyeEncoder.THRESHOLD for one, other in itertools.combinations(embeddings, 2)]
    assert np.mean(matches) < 0.2


@pytest.mark.parametrize("wrong", [np.zeros((128, 128, 3), np.uint8), np.zeros((32, 128, 3), np.float32)])
def test_anything_but_a_band_is_refused(encoder, wrong):
    with pytest.raises(ValueError, match="An eye band is"):
        encoder.embed(wrong)
