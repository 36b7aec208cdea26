import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.faces.bench import warns
from primeter.analysis.face.matching import same_person, similarity
from primeter.analysis.face.risk import findings
from primeter.domain.box import Box
from primeter.domain.face import BOTH_EYES, Face, Part
from primeter.domain.finding import Subject

PARTS = st.frozensets(st.sampled_from(Part))
DETAILS = st.floats(1, 300)


def face(apart=60, visible=frozenset(Part), **cosines):
    """Each embedding, named `model_view`, has that cosine with one of cosine 1."""
    embeddings = {
        name.replace("_", "/"): np.array([cosine, (1 - cosine**2) ** 0.5], np.float16).tobytes()
        for name, cosine in cosines.items()
    }
    return Face(Box(0, 0, 99, 99), ((0, 0), (apart, 0)), 0.99, visible, apart, embeddings)


def test_different_models_are_never_compared():
    assert similarity(face(sface_whole=1), face(insightface_whole=1, eyes_band=1)) is None
    assert not same_person(face(**{"eyes-old_band": 1}), face(**{"eyes-new_band": 1}))
    assert not same_person(face(), face())


def test_the_best_model_decides_between_whole_faces():
    known = face(insightface_whole=1, sface_whole=1, eyes_band=1)
    assert similarity(known, face(insightface_whole=0.1, sface_whole=0.9)) == pytest.approx(0.1, abs=0.001)
    assert not same_person(known, face(sface_whole=0.1, eyes_band=0.99))


def test_two_hidden_faces_need_more_since_what_hides_them_looks_alike():
    assert same_person(face(sface_partial=1), face(sface_whole=0.42))
    assert not same_person(face(sface_partial=1), face(sface_partial=0.42))


@given(DETAILS, PARTS, st.floats(-1, 1))
def test_knowing_the_own_face_never_lowers_a_finding(apart, visible, cosine):
    faces = [face(apart, visible, sface_whole=cosine), face(40, sface_whole=1)]
    for before, after in zip(findings(faces, []), findings(faces, [face(sface_whole=1)]), strict=True):
        assert 0 <= before.confidence <= after.confidence <= 1
        assert after.subject is Subject.SELF or before.subject is Subject.OTHER


@given(DETAILS, DETAILS, PARTS)
def test_more_detail_never_lowers_a_finding(one, other, visible):
    less, more = findings([face(apart, visible) for apart in sorted((one, other))], [])
    assert less.confidence <= more.confidence


def test_a_match_raises_the_finding_and_says_whose_it_is():
    group = [face(20, BOTH_EYES, sface_partial=0.9), face(20, BOTH_EYES, sface_partial=0)]
    mine, theirs = findings(group, [face(sface_whole=1)])
    assert (mine.subject, theirs.subject) == (Subject.SELF, Subject.OTHER)
    assert mine.confidence > theirs.confidence
    assert mine.reason.startswith("Shows your eyes.") and theirs.reason.startswith("Shows someone else's eyes.")


@pytest.mark.parametrize(
    ("sizes", "subjects"), [([], []), ([30], ["self"]), ([20, 60], ["other", "self"]), ([50, 45], ["other", "other"])]
)
def test_a_lone_or_dominant_face_is_taken_for_the_author(sizes, subjects):
    assert [finding.subject for finding in findings([face(size) for size in sizes], [])] == subjects


def test_a_distant_crowd_does_not_warn_and_a_near_one_does():
    assert not warns((face(7),) * 100)
    assert warns((face(16),) * 100)


def test_judging_stored_faces_loads_no_model_library():
    code = "import sys, primeter.analysis.face.risk; sys.exit(bool({'cv2', 'PIL', 'onnxruntime'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
