from hypothesis import given
from hypothesis import strategies as st

from primeter.domain.account import Network
from primeter.domain.audience import Audience
from primeter.domain.decision import Decision, Leaning, Stance
from primeter.learning import rules

ACCOUNT = (Network.X, "1")
audiences = st.sampled_from(Audience)
histories = st.lists(st.tuples(audiences, st.sampled_from(Stance)), max_size=30)


def after(history):
    known = {}
    for audience, stance in history:
        known |= rules.noted(known, Decision({"health": 1.0}, ACCOUNT, audience, stance))
    return lambda audience: rules.expected(known, {"health": 1.0}, ACCOUNT, audience)


@given(histories, audiences, st.sampled_from(Stance))
def test_two_choices_show_a_change_of_mind(history, audience, stance):
    assert after([*history, (audience, stance), (audience, stance)])(audience).stance is stance


@given(histories, audiences, audiences)
def test_nothing_is_quiet_after_it_was_hidden_from_as_few(history, hidden_from, audience):
    if not hidden_from.wider_than(audience):
        assert after([*history, (hidden_from, Stance.HIDE)])(audience) != Leaning(Stance.SHARE, sure=True)


@given(histories, audiences)
def test_nothing_is_quiet_that_was_not_shared_as_widely_three_times(history, audience):
    shares = sum(stance is Stance.SHARE and not audience.wider_than(each) for each, stance in history)
    assert shares >= 3 or after(history)(audience) != Leaning(Stance.SHARE, sure=True)


def test_the_model_sharpens_alone_and_quietens_only_what_was_shared_here():
    share, hide = Leaning(Stance.SHARE, sure=True), Leaning(Stance.HIDE, sure=True)
    once = Leaning(Stance.SHARE, sure=False)
    assert [rules.combined(None, share), rules.combined(None, hide)] == [None, Stance.HIDE]
    assert [rules.combined(once, share), rules.combined(once, hide)] == [Stance.SHARE, None]
    assert rules.combined(hide, share) is Stance.HIDE
