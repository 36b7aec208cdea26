from dataclasses import replace

import pytest

from primeter.domain.category import Category
from primeter.domain.finding import Facet
from primeter.domain.link import Persona, Profile
from primeter.linkage.odds import CONFIDENT
from primeter.linkage.uniqueness import uniqueness
from tests.linkage.drawn import NAMED, link_of
from tests.linkage.test_consequences import fact

HOME = (fact(Category.LOCATION, "town", Facet.HOME),)


def linked(name, country, handles=("", "")):
    first, second = (Profile(each, name, "Town", 900_000, "Town", country=country) for each in handles)
    return link_of(first, second, first_facts=HOME, second_facts=HOME).probability


@pytest.mark.parametrize(
    ("name", "country", "handles"),
    [
        ("Wei Wang", "China", ("weiwang1", "wangwei88")),
        ("Wei Wang", "United States", ("", "")),
        ("Ole Hansen", "Norway", ("oleh77", "hansen_ole")),
        ("Oluwaseun Adeyemi", "Nigeria", ("oluwaseunadeyemi", "zorblax")),
    ],
)
def test_a_name_and_a_town_make_no_confident_link(name, country, handles):
    assert linked(name, country, handles) < CONFIDENT


def test_they_do_where_the_name_is_known_to_be_rare_or_the_handle_is_odd():
    assert linked("Solveig Brattbakk", "United States") > CONFIDENT
    assert linked("Ole Hansen", "Norway", ("xXzorblaxXx", "zorblax")) > CONFIDENT


def test_one_shared_fact_among_many_counts_for_less():
    def jobs(*names):
        return tuple(fact(Category.WORKPLACE, name) for name in names)

    assert link_of(first_facts=jobs("a"), second_facts=jobs("a")).evidence[0].ratio == 100
    assert link_of(first_facts=jobs(*"ab"), second_facts=jobs(*"acdef")).evidence[0].ratio == 10
    assert not link_of(first_facts=jobs(*"abcdefghijkl"), second_facts=jobs(*"amnopqrstuvw")).evidence


def singled(name, **place):
    return uniqueness(Persona(NAMED, replace(Profile(name=name), **place)))


@pytest.mark.parametrize("name", ["John Smith (he/him)", "Dr John Smith PhD", "John F. Smith Jr. | potter 🏺"])
def test_only_the_name_in_a_display_name_is_counted(name):
    assert singled(name) == singled("John Smith")


def test_uniqueness_says_what_it_cannot_count():
    words, script = singled("Cat Lover"), singled("王伟")
    assert words.one_in == 1 and "everyday words" in words.assumptions[0]
    assert script.one_in == 10_000 and "script" in script.assumptions[0]
    assert singled("Rahul Sharma", population=12_000_000, country="India").one_in == 250_000
    assert singled("Ole Hansen").one_in == 10_000
    assert singled("Rahul Sharma", population=1000, country="United States").one_in == 300_000_000
