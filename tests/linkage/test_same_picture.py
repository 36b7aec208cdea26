import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from models.linkage.forms import FORMS, form
from models.linkage.reposts import EDITS, reposted
from primeter.linkage.content.closeup import Closeup
from primeter.linkage.content.fingerprint import Fingerprint
from primeter.linkage.content.matcher import Matcher
from primeter.linkage.content.methods import PICTURES
from primeter.linkage.content.same_picture import same_picture
from tests.linkage.drawn import photo, picture


def marks(image):
    return photo(image).fingerprint


@pytest.mark.parametrize("kind", FORMS)
def test_a_repost_of_a_form_matches_its_own_filling_and_no_other(kind):
    drawn = form(kind, 0, 0)
    original, other = marks(drawn), marks(form(kind, 0, 1))
    for edit in (*EDITS, "mirrored", "blurred"):
        copy = marks(reposted(drawn, edit, 0))
        assert same_picture(original, copy), edit
        assert not same_picture(other, copy), edit


def test_only_the_closeups_tell_two_fillings_apart():
    first, second = (Fingerprint.read(marks(form("receipt", 0, filling))) for filling in (0, 1))
    assert not same_picture(bytes(first), bytes(second))
    assert same_picture(bytes(first._replace(closeup=b"")), bytes(second))


def test_two_slips_differ_even_on_large_sheets():
    sheets = [Image.new("RGB", (1100, 1280), "#f6f4ee") for _ in range(2)]
    for filling, sheet in enumerate(sheets):
        sheet.paste(form("receipt", 0, filling).reduce(2), (400, 300))
    assert same_picture(marks(sheets[0]), marks(reposted(sheets[0], "resized", 0)))
    assert not same_picture(*map(marks, sheets))


def test_a_sticker_hides_neither_a_copy_nor_other_print():
    copy = marks(reposted(form("receipt", 0, 0), "sticker", 1))
    assert same_picture(marks(form("receipt", 0, 0)), copy)
    assert not same_picture(marks(form("receipt", 0, 1)), copy)


def test_a_mirrored_photo_is_looked_up_and_an_upturned_one_is_not():
    matcher = Matcher(PICTURES)
    for seed in range(3):
        matcher.add(seed, "", b"\0" + marks(picture(seed)))
    assert list(matcher.find(-1, b"\0" + marks(reposted(picture(1), "mirrored", 0)))) == [1]
    assert not matcher.find(-1, b"\0" + marks(ImageOps.flip(picture(1))))


def test_a_photo_without_a_plain_ground_has_no_closeup():
    assert not Fingerprint.read(marks(picture(1))).closeup


@settings(max_examples=40)
@given(st.integers(1, 500), st.integers(1, 500), st.floats(0, 0.5), st.integers(0, 9))
def test_specks_of_any_shape_and_number_make_a_small_fingerprint_that_can_be_compared(height, width, share, seed):
    specks = Image.fromarray(np.random.default_rng(seed).random((height, width)) > share).convert("RGB")
    original, copy = marks(specks), marks(reposted(specks, "jpeg_50", 0))
    assert len(original) < 8192
    assert same_picture(original, copy) == same_picture(copy, original)


def test_a_closeup_survives_as_bytes():
    grey = np.asarray(form("ticket", 0, 0).convert("L").resize((288, 128)), np.float32)
    box = np.array([[0, 0.25], [0.5, 1]])
    unpacked = Closeup.read(bytes(Closeup(box, grey)))
    assert np.array_equal(unpacked.box, box)
    assert np.abs(unpacked.grey - grey).mean() < 4
