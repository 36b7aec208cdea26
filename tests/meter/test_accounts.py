from dataclasses import replace
from datetime import timedelta

from primeter.domain.account import Account, Identity, Network
from primeter.domain.audience import Audience
from primeter.domain.category import Category, Tier
from primeter.domain.context import Circle, Context, Link, Preferences
from primeter.domain.finding import Facet, Finding, Subject
from primeter.domain.item import Item, Kind
from primeter.linkage.exposure import Exposure
from tests.meter.strategies import NOW

ACCOUNT = Account(Network.X, "1", handle="night_owl", audience=Audience.PUBLIC)
PSEUDONYM = replace(ACCOUNT, identity=Identity.PSEUDONYMOUS)
POST = Item("post", Kind.POST)


def stated(category, value="", **more):
    return Finding(category, Subject.SELF, 0.95, f"Reveals your {category.label}.", value=value, **more)


ILLNESS, PHONE = stated(Category.HEALTH, "lupus"), stated(Category.PHONE, "+4712345678", rarity=1.0)
LEEDS, YORK = (stated(Category.LOCATION, town, facet=Facet.HOME) for town in ("Leeds", "York"))


def exposure(*posts, account=ACCOUNT, **context):
    result = Exposure(Context(account, NOW, **context))
    for number, findings in enumerate(posts):
        result.put(Item(str(number), Kind.POST), findings)
    return result


def test_a_town_named_100_times_is_one_leak_with_a_wider_reach():
    once, often = exposure([LEEDS]), exposure(*[[LEEDS]] * 100)
    assert [pooled.items for pooled, _ in often.leaks(10)] == [100]
    assert often.score().sensitivity.value == once.score().sensitivity.value
    assert once.score().leak < often.score().leak < 1.2 * once.score().leak


def test_harmless_posts_do_not_dilute():
    topic = replace(ILLNESS, subject=Subject.MENTION)
    assert exposure([ILLNESS], *[[], [topic]] * 500).score() == exposure([ILLNESS]).score()


def test_a_long_history_does_not_stick_at_100():
    places = [[stated(Category.LOCATION, str(number))] for number in range(5000)]
    assert exposure(*places).score().leak < 40
    assert exposure([ILLNESS], *places).score().leak < 95


def test_a_secret_does_not_borrow_the_audience_of_a_hint():
    mixed = exposure([replace(ILLNESS, explicitness=0.2)])
    hint = mixed.score().leak
    mixed.put(replace(POST, audience=Audience.ONLY_ME), [ILLNESS])
    assert abs(mixed.score().leak - hint) < 0.01


def test_corroboration_raises_linkage_and_contradiction_lowers_it():
    backed, alone, disputed = (
        exposure(*posts).score_item(POST, [LEEDS]).linkage for posts in ([[LEEDS]], [], [[YORK]])
    )
    assert backed.value > alone.value > disputed.value
    assert "otherwise" in disputed.reasons[-1]


def test_an_identifier_unmasks_everything_on_a_pseudonym():
    hidden = exposure([ILLNESS], account=PSEUDONYM)
    assert hidden.score().leak < 20
    assert hidden.score_with(POST, [PHONE]).leak > 60
    assert hidden.score_with(replace(POST, audience=Audience.ONLY_ME), [PHONE]).leak < 22


def test_a_link_unmasks_a_pseudonym_and_only_the_accounts_score_names_it():
    linked = exposure([ILLNESS], account=PSEUDONYM, links=(Link(0.8, "It can be tied to your Instagram account."),))
    whole, single = linked.score().linkage, linked.score_item(POST, [ILLNESS]).linkage
    assert min(whole.value, single.value) > 0.7
    assert "Instagram" in whole.reasons[1] and "Instagram" not in " ".join(single.reasons)


def test_trust_spread_and_lifetime_move_visibility():
    def seen(item, **context):
        return exposure(**context).score_item(item, []).visibility.value

    private = replace(POST, audience=Audience.FRIENDS)
    assert seen(private, circle=Circle(200, 0.9)) < seen(private, circle=Circle(200, 0.1))
    assert seen(private) < seen(replace(private, likes=300)) < seen(replace(private, reposts=300))
    story = replace(POST, created_at=NOW, expires_at=NOW + timedelta(days=1))
    assert (
        seen(replace(story, expires_at=NOW))
        < seen(story)
        < seen(POST)
        < seen(replace(POST, created_at=NOW - timedelta(3000)))
    )


def test_a_few_friends_seen_do_not_shrink_the_audience():
    private = replace(POST, audience=Audience.FRIENDS)
    assert (
        exposure(circle=Circle(8, 0.5)).score_item(private, []).visibility
        == exposure().score_item(private, []).visibility
    )


def test_only_the_lower_tiers_move():
    moved = Preferences({Category.LOCATION: Tier.SEMI_SENSITIVE, Category.HEALTH: Tier.NON_SENSITIVE})
    assert exposure([LEEDS], preferences=moved).score().leak > 2 * exposure([LEEDS]).score().leak
    assert exposure([ILLNESS], preferences=moved).score() == exposure([ILLNESS]).score()
