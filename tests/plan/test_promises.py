"""What the plan promises is what the score becomes, when it is worked out from nothing."""

from dataclasses import replace
from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from primeter.domain.account import Account, Network
from primeter.domain.audience import Audience
from primeter.domain.category import Category
from primeter.domain.context import Context
from primeter.domain.finding import Analysis, Facet, position_value
from primeter.domain.item import Item, Kind
from primeter.linkage.exposure import Exposure
from primeter.linkage.plan.build_up import build_up
from primeter.linkage.plan.edits import DELETE, PRIVATE, edited
from primeter.linkage.plan.outlook import Outlook
from primeter.linkage.plan.planner import plan
from tests.meter.strategies import NOW, analysed, contexts
from tests.meter.test_accounts import ILLNESS, LEEDS, PHONE, stated

FLICKR = Context(Account(Network.FLICKR, "1", audience=Audience.PUBLIC), NOW)
histories = st.lists(analysed, max_size=14).map(
    lambda pairs: [(replace(item, id=str(number)), found) for number, (item, found) in enumerate(pairs)]
)


class NothingElse:
    def circle(self, circle, changed):
        return circle

    def inferences(self, account, analysed, changed):
        return ()


def by_key(pairs):
    return {item.key: (item, Analysis(tuple(found))) for item, found in pairs}


def planned(items, context=FLICKR, **options):
    return plan(Outlook(Exposure.of(context, items.values()), items, {}, NothingElse()), **options)


def posts(*findings):
    return by_key(
        (Item(str(n), Kind.POST, created_at=NOW - timedelta(weeks=n)), found) for n, found in enumerate(findings)
    )


def keys(move):
    return {key for key, _ in move.action.edits}


@settings(max_examples=150)
@given(histories, contexts, st.booleans())
def test_each_step_leaves_the_score_that_it_promised(history, context, hiding):
    items = by_key(history)
    score = Exposure.of(context, items.values()).score().leak
    for move in planned(dict(items), context, hiding=hiding):
        assert move.before == score
        for edit in move.action.edits:
            if edit == PRIVATE:
                context = replace(context, account=replace(context.account, audience=Audience.FRIENDS))
                continue
            item, analysis = items.pop(edit.key)
            if left := edited(item, edit.change, context.account.network):
                items[edit.key] = left, analysis
        score = Exposure.of(context, items.values()).score().leak
        assert move.after == score < move.before


def test_a_repeated_fact_takes_all_its_posts_and_no_other():
    first, second = planned(posts([ILLNESS], [], [ILLNESS], [LEEDS], [ILLNESS]))
    assert (keys(first), keys(second), second.after) == ({"0", "2", "4"}, {"3"}, 0)
    assert {change for _, change in first.action.edits} == {DELETE}


def test_a_post_with_several_facts_is_asked_for_once():
    [only] = planned(posts([ILLNESS, PHONE, LEEDS]))
    assert (keys(only), only.after) == ({"0"}, 0)


def test_topics_that_hide_each_others_gain_are_one_step():
    grave = (Category.HEALTH, Category.RELIGION, Category.POLITICS, Category.ETHNICITY, Category.TRADE_UNION)
    moves = planned(posts(*([stated(category)] for category in grave), [LEEDS]))
    assert len(moves[0].action.topics) == 5
    assert moves[0].before - moves[0].after > 60


def test_positions_near_home_come_first():
    def at(north):
        place = {"latitude": north, "longitude": 10.0, "rarity": 1.0, "facet": Facet.POSITION}
        return [stated(Category.LOCATION, position_value(north, 10.0), **place)]

    home, *_ = planned(posts(*(at(60 + n % 2 / 1000) for n in range(12)), at(40.0), at(41.0)))
    assert keys(home) == home.action.near_home == set(map(str, range(12)))


def test_a_skipped_topic_stays_and_nothing_is_asked_of_what_nobody_sees():
    items = posts([ILLNESS], [PHONE], [PHONE])
    items["2"] = replace(items["2"][0], audience=Audience.ONLY_ME), items["2"][1]
    assert [keys(move) for move in planned(items, skipped={"health.self."})] == [{"1"}]


@given(histories, contexts)
def test_the_build_up_is_the_score_of_the_posts_so_far(history, context):
    items = by_key(history).values()
    for at, score in build_up(Exposure.of(context, items)):
        earlier = (pair for pair in items if pair[0].created_at and pair[0].created_at <= at)
        assert score == Exposure.of(context, earlier).score().leak
