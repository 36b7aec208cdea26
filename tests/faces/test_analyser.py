from concurrent.futures import ThreadPoolExecutor
from math import dist

import numpy as np
import pytest
from PIL import Image, ImageFilter

from models.faces.bench import warns
from primeter.analysis.face import risk
from primeter.analysis.face.alignment import EYES
from primeter.analysis.face.matching import same_person, similarity
from primeter.domain.box import Box
from primeter.domain.category import Category
from primeter.domain.face import BOTH_EYES, Part
from primeter.domain.finding import Subject
from tests.faces import pictures

SEEDS = (1, 2, 3)


def only(analyser, rgb, scale=1.0):
    (face,), _ = analyser.analyse(rgb, scale)
    return face


def told(face):
    return risk.findings([face], [])[0]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_whole_face_warns(alone, seed):
    face = only(alone, pictures.whole(seed))
    assert face.visible == set(Part)
    assert max(map(dist, face.eyes, EYES)) < 8
    assert told(face).category is Category.FACE
    assert warns((face,))


@pytest.mark.parametrize("width", [96, 320, 1280])
@pytest.mark.parametrize("seed", SEEDS)
def test_an_eye_strip_warns_at_any_width(alone, seed, width):
    face = only(alone, pictures.strip(seed, width))
    assert face.visible == BOTH_EYES
    assert face.box == Box(0, 0, width, width // 4)
    assert told(face).category is Category.PERIOCULAR
    assert warns((face,))


@pytest.mark.parametrize("angle", [30, 90, 180, 290])
def test_a_face_is_found_at_any_tilt(alone, angle):
    turned = Image.fromarray(pictures.scene((300, 300), (1, 86, 86, 128))).rotate(angle, Image.Resampling.BILINEAR)
    left, right = (complex(*eye) for eye in only(alone, np.asarray(turned)).eyes)
    assert abs(np.angle((right - left) * np.exp(1j * np.radians(angle)), deg=True)) < 10


@pytest.mark.parametrize(
    ("disguised", "visible", "words"),
    [
        (pictures.masked, BOTH_EYES, "A mask or a crop hides no one"),
        (pictures.barred, {Part.NOSE, Part.MOUTH}, "A bar or sunglasses hide no one"),
        (pictures.in_sunglasses, {Part.NOSE, Part.MOUTH}, "A bar or sunglasses hide no one"),
    ],
)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_disguise_that_does_not_work_is_named(alone, seed, disguised, visible, words):
    face = only(alone, disguised(seed))
    assert face.visible == visible
    assert words in told(face).reason
    assert warns((face,))


def test_closed_eyes_hide_no_one(alone):
    assert warns((only(alone, pictures.with_closed_eyes(1)),))


def test_one_eye_counts_for_less_than_two(alone):
    face = only(alone, pictures.whole(1)[14:56, 8:62])
    assert len(face.visible & BOTH_EYES) == 1
    assert not face.embeddings  # our encoder needs both
    assert told(face).confidence < told(only(alone, pictures.strip(1))).confidence


def test_a_weak_blur_warns_and_a_strong_one_does_not(alone):
    large = Image.fromarray(pictures.scene((400, 400), (1, 72, 72, 256)))
    weak, strong = (only(alone, np.asarray(large.filter(ImageFilter.GaussianBlur(width)))) for width in (5, 13))
    assert strong.detail < weak.detail < dist(*weak.eyes) / 4
    assert warns((weak,)) and "too weak" in told(weak).reason
    assert not warns((strong,)) and not strong.embeddings


def test_a_face_of_12_pixels_does_not_warn(default):
    faces, unchecked = default.analyse(pictures.scene((200, 200), (1, 90, 90, 12)))
    assert not warns(faces) and not unchecked
    assert not any(face.embeddings for face in faces)


def test_100_faces_are_found_and_five_are_embedded(alone):
    grid = [(number % 10, 20 + number % 10 * 100, 20 + number // 10 * 100, 64) for number in range(100)]
    faces, _ = alone.analyse(pictures.scene((1024, 1024), *grid))
    assert 98 <= len(faces) <= 100
    assert [bool(face.embeddings) for face in faces] == [True] * 5 + [False] * (len(faces) - 5)
    assert {finding.subject for finding in risk.findings(faces, [])} == {Subject.OTHER}


@pytest.mark.parametrize("size", [(1, 1), (1, 1280), (1280, 2), (7, 9), (480, 640)])
def test_a_picture_of_nothing_has_no_faces(default, size):
    for rgb in (np.zeros((*size, 3), np.uint8), np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)):
        assert default.analyse(rgb) == ((), ())


def test_a_drawing_does_not_warn(default):
    assert not warns(default.analyse(pictures.smiley())[0])


def test_results_are_in_full_size_pixels_and_largest_first(alone):
    rgb = pictures.scene((640, 400), (1, 40, 150, 64), (2, 350, 150, 128))
    (large, small), _ = alone.analyse(rgb, 3)
    assert dist(large.eyes[0], (3 * 385, 3 * 186)) < 24
    assert large.detail == pytest.approx(3 * 52, rel=0.15)
    assert small.detail == pytest.approx(3 * 26, rel=0.15)
    assert Box(1050, 450, 384, 384).within(large.box) == Box(1050, 450, 384, 384)


def test_nothing_is_found_once_the_box_is_covered(default):
    rgb = pictures.scene((400, 400), (1, 136, 150, 128)).copy()
    x, y, width, height = only(default, rgb).box
    rgb[y : y + height, x : x + width] = 0
    assert default.analyse(rgb) == ((), ())


@pytest.mark.parametrize("matcher", ["alone", "default"])
def test_eyes_match_their_own_face_and_no_other(request, matcher):
    analyser = request.getfixturevalue(matcher)
    faces = [only(analyser, pictures.whole(seed)) for seed in SEEDS]
    for seed in SEEDS:
        eyes = only(analyser, pictures.strip(seed))
        assert [same_person(eyes, face) for face in faces] == [seed == other for other in SEEDS]


def test_faces_seen_before_a_matcher_came_still_match(alone, default):
    assert alone.version != default.version
    assert similarity(only(alone, pictures.whole(1)), only(default, pictures.whole(1))) == pytest.approx(1, abs=0.01)


def test_a_missing_matcher_is_named_only_beside_a_face(alone, default):
    (gap,) = alone.analyse(pictures.whole(1))[1]
    assert "sface" in gap.why
    assert not alone.analyse(pictures.scene((200, 200)))[1]
    assert not default.analyse(pictures.whole(1))[1]


def test_threads_get_the_same_answers(default):
    photos = [pictures.scene((200 + 40 * seed, 200), (seed, 30, 30, 128)) for seed in SEEDS] * 2
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(default.analyse, photos)) == list(map(default.analyse, photos))
