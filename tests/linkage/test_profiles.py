import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from primeter.analysis.signatures.pictures import shot_of
from primeter.domain.link import Clue, Profile
from primeter.linkage.odds import BROKEN, CONFIDENT
from primeter.linkage.profile.naming import naming_nats
from primeter.linkage.profile.rank import rank, reference_crowd
from tests.linkage.drawn import clues, link_of, photo, picture, silhouette


@pytest.mark.parametrize(
    ("profile", "most"),
    [
        (Profile(), BROKEN),
        (Profile("___", "🙂"), BROKEN),
        (Profile(name="Иван Иванов"), BROKEN),
        (Profile(name="王伟"), BROKEN),
        (Profile("johnsmith", "John Smith", "London", 9_000_000), BROKEN),
        (Profile(name="Maria Garcia", bio="Wife, mom, coffee lover"), CONFIDENT),
        (Profile("rahulsharma", "Rahul Sharma"), CONFIDENT),
        (Profile(name="Lars Hansen"), CONFIDENT),
        (Profile(bio="Live.Laugh.Love"), BROKEN),
        (Profile("nightowl"), CONFIDENT),
        (Profile(websites=("https://www.youtube.com/",)), BROKEN),
        (Profile(avatar=shot_of(photo(silhouette())).copy), BROKEN),
    ],
)
def test_what_many_people_share_makes_no_confident_link(profile, most):
    assert link_of(profile, profile).probability < most


@pytest.mark.parametrize(
    ("first", "second", "clue"),
    [
        (Profile("quokkawrangler77"), Profile("Quokka_Wrangler", "Ada Lind"), Clue.HANDLE),
        (Profile(bio="Photos: flickr.com/photos/2"), Profile("ada"), Clue.POINTER),
        (*[Profile(avatar=shot_of(photo(picture(1))).copy)] * 2, Clue.AVATAR),
        (
            Profile(bio="see ada.example.org", location="Voss", population=7000),
            Profile(websites=("https://www.ada.example.org/",), location="voss", population=7000),
            Clue.WEBSITE,
        ),
    ],
)
def test_what_is_rare_makes_one(first, second, clue):
    link = link_of(first, second)
    assert link.probability > CONFIDENT
    assert link.evidence[0].clue is clue


def test_bios_count_by_their_uncommon_words():
    odd = Profile(bio="Beekeeper, bassoonist and amateur mycologist")
    assert Clue.BIO in clues(link_of(odd, odd))
    assert not clues(link_of(*[Profile(bio="I just love my life")] * 2))


@pytest.mark.parametrize(
    ("name", "match", "stranger"),
    [
        ("Robert Kowalski", "bobkowalski", "annkowalski"),
        ("Karen Lindqvist", "klindqvist88", "karen.miller"),
        ("Søren Müller", "soren_muller", "sarah_miller"),
        ("realtomdale", "dale.tom", "realtinadean"),
        ("Northern Rail Museum", "nrm_official", "kpz_official"),
    ],
)
def test_a_name_is_recognised_in_a_handle(name, match, stranger):
    own, other = naming_nats(reference_crowd(), name, [match, stranger])
    assert own > other


def test_rank_depends_on_rarity_and_on_the_crowd():
    common, odd = Profile(name="John Smith"), Profile("quokkawrangler77")
    assert rank(common, common).top3 < 0.01 < 0.9 < rank(common, common, 45).top1
    assert rank(odd, odd).top1 > 0.99
    assert rank(Profile(), odd, 45).top3 < 0.01


@settings(max_examples=150)
@given(*[st.text(max_size=30) | st.text("abnoJS_1", max_size=20)] * 2)
def test_any_two_names_compare_the_same_both_ways(a, b):
    assert naming_nats(reference_crowd(), a, [b]) == pytest.approx(naming_nats(reference_crowd(), b, [a]))
    assert 0 < link_of(Profile(a, b, a, None, b), Profile(b, a, a, None, b)).probability < 1
