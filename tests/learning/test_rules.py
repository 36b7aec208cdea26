from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from primeter.domain.audience import Audience
from primeter.domain.awareness import Choice, Rule
from primeter.domain.decision import Leaning, Stance
from primeter.learning import rules

SHARE, HIDE, PUBLIC = Stance.SHARE, Stance.HIDE, Audience.PUBLIC
audiences = st.sampled_from(Audience)
histories = st.lists(st.builds(Choice, audiences, st.sampled_from(Stance)), max_size=30)
leanings = st.none() | st.builds(Leaning, st.sampled_from(Stance), st.booleans())


def stance(history, audience, learnt=None):
    return rules.stance(reduce(rules.noted, history, Rule()), audience, learnt)


@given(histories, audiences, st.sampled_from(Stance), leanings)
def test_three_choices_show_a_change_of_mind(history, audience, changed, learnt):
    assert stance([*history, *[Choice(audience, changed)] * 3], audience, learnt) is changed


@given(histories, audiences, audiences, leanings)
def test_nothing_is_quiet_after_it_was_hidden_from_as_few(history, hidden_from, audience, learnt):
    if not hidden_from.wider_than(audience):
        assert stance([*history, Choice(hidden_from, HIDE)], audience, learnt) is not SHARE


@given(histories, audiences, leanings)
def test_nothing_is_quiet_that_was_not_shared_as_widely_twice(history, audience, learnt):
    shares = sum(each.stance is SHARE and not audience.wider_than(each.audience) for each in history)
    assert shares >= 2 or stance(history, audience, learnt) is not SHARE


def test_the_model_speaks_only_where_the_choices_leave_it_open():
    share, hide, twice = Leaning(SHARE, sure=True), Leaning(HIDE, sure=True), [Choice(PUBLIC, SHARE)] * 2
    assert [stance([], PUBLIC, learnt) for learnt in (share, hide)] == [None, None]
    assert [stance(twice, PUBLIC, learnt) for learnt in (share, hide, None)] == [SHARE, HIDE, None]
