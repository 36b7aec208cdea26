"""The product's schedule, noise and filter, without a store."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.learning.guarantee import against_opacus, canary_bound
from models.learning.membership import Onlooker
from primeter.domain.account import Network
from primeter.domain.audience import Audience
from primeter.domain.decision import Leaning, Stance
from primeter.learning.audit.membership import auc
from primeter.learning.personal import beliefs
from primeter.learning.personal.model import SURE, Model
from primeter.learning.personal.schedule import BUDGET, Course, Sample, Schedule, charge
from primeter.learning.personal.training import train

SCHEDULE, CELLS = Schedule(), 2000
NOISE = BUDGET.release(SCHEDULE.settled).noise
ACCOUNT = Network.X, "1"


def filtered(counts, believed=None):
    """Many cells that all see these counts, each under seeded noise of its own."""
    random = np.random.default_rng(0)
    believed = beliefs.starting(np.zeros(CELLS), 0.3) if believed is None else believed
    for count in counts:
        up, down = random.geometric(1 - math.exp(-1 / NOISE), (2, CELLS))
        believed = beliefs.observed(believed, count + up - down, SCHEDULE.batch, NOISE)
    return beliefs.leans(believed)


def batch(number, cell=0, sign=1):
    return [Sample(number * SCHEDULE.batch + place, number, cell, sign, 0.0) for place in range(SCHEDULE.batch)]


@pytest.mark.parametrize("releases", [1, 10, 300])
def test_noise_alone_is_seldom_sure(releases):
    assert np.mean(np.abs(filtered([0] * releases)) >= SURE) < 0.005


def test_a_habit_outlasts_two_thousand_decisions_on_other_topics():
    assert np.mean(filtered([5, 5]) >= SURE) > 0.99
    assert np.mean(filtered([5, 5, *[0] * 200]) > 0) > 0.95


def test_a_long_habit_gives_way_as_quickly_as_a_short_one():
    assert np.mean(filtered([*[5] * 100, -5, -5]) < 0) > 0.99


def test_the_noise_is_geometric_and_reaches_every_cell():
    job = charge(SCHEDULE, Course(), batch(0, cell=7, sign=-1), np.zeros(100_000)).job
    counts = train(job).counts
    assert abs(counts[7] + SCHEDULE.batch) <= 6
    seen, ratio = Counter(np.delete(counts, 7).tolist()), math.exp(-BUDGET.epsilon * SCHEDULE.learning)
    assert all(count.is_integer() for count in seen)
    for count in (-2, -1, 0, 1, 2):
        expected = len(counts) * (1 - ratio) / (1 + ratio) * ratio ** abs(count)
        assert abs(seen[count] - expected) < 6 * math.sqrt(expected)


def test_canaries_stay_under_epsilon_and_show_without_noise():
    noisy, bare = (canary_bound(80, noiseless=noiseless, confidence=0.9999) for noiseless in (False, True))
    assert 1 < noisy < BUDGET.epsilon < bare


def test_the_accountant_agrees_with_a_direct_integral():
    found = against_opacus()
    assert found["ours"] == found["opacus"] == pytest.approx(found["integrated"], abs=1e-3)


def test_only_the_noise_keeps_someone_who_knows_all_other_decisions_from_certainty():
    def success(noiseless, runs):
        onlooker = Onlooker(noiseless)
        for _ in range(runs):
            onlooker.train(charge(SCHEDULE, Course(), batch(0), np.zeros(4)).job)
        return auc(*np.transpose(onlooker.scores)).value

    assert 0.85 < success(False, 100) < success(True, 2) == 1


def test_noise_rises_once_the_model_foresees_the_releases():
    def next_noise(noise, expected):
        job = charge(SCHEDULE, Course(noise=noise), batch(0) + batch(1), np.array([expected])).job
        return train(job._replace(schedule=Schedule(batch=2))).next_noise

    least = BUDGET.release(SCHEDULE.learning).noise
    assert next_noise(least, 1.0) == NOISE > least == next_noise(NOISE, -1.0)


def course_of(shares, schedule=SCHEDULE):
    course, samples = Course(), {}
    for number, share in enumerate(shares):
        samples |= {sample.key: sample for sample in batch(number)}
        course = replace(course, noise=BUDGET.release(share).noise)
        job, course, spent = charge(schedule, course, list(samples.values()), np.zeros(1))
        samples |= {key: samples[key]._replace(spent=share) for key, share in spent.items()}
        yield job, course


@settings(max_examples=25)
@given(st.lists(st.floats(0.5, 1), max_size=25), st.floats(0.01, 0.5), st.floats(3.1, 8))
def test_no_sample_or_learner_passes_its_budget_whatever_the_noise(shares, replay, term):
    tally = Counter()
    for job, course in course_of(shares, Schedule(replay=replay, term=term)):
        assert len(job.fresh) == SCHEDULE.batch
        tally.update({sample.key: 1 / job.release.noise for sample in job.fresh})
        tally.update({sample.key: 1 / job.replay.noise for sample in job.memory})
        assert max(tally.values()) <= BUDGET.epsilon
        assert max(course.learners.values()) <= term


def test_spent_samples_are_replaced_and_a_successor_starts_early_with_a_memory_of_its_own():
    jobs, courses = zip(*course_of([0.95] * 7, Schedule(term=5.5)), strict=True)
    assert [sorted(course.learners) for course in courses] == [[0], [0], [0], [0], [0, 1], [1], [1]]
    remembered = [sorted({sample.batch for sample in job.memory}) for job in jobs]
    assert remembered == [[], [0], [0, 1], [1, 2], [2, 3], [4], [4, 5]]


def test_a_sure_habit_is_only_a_guess_for_the_audiences_that_it_bears_on():
    model = Model({ACCOUNT: {("health", "friends"): 0.99, ("scene:dog", "friends"): -0.99}})

    def leanings(topic):
        return [
            model.leaning({topic: 1}, ACCOUNT, each) for each in (Audience.ONLY_ME, Audience.FRIENDS, Audience.UNKNOWN)
        ]

    assert leanings("health") == [Leaning(Stance.SHARE, False), Leaning(Stance.SHARE, True), None]
    assert leanings("scene:dog") == [None, Leaning(Stance.HIDE, True), Leaning(Stance.HIDE, False)]
    assert model.leaning({"health": 1}, (Network.X, "2"), Audience.FRIENDS) is None
