from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import beta, norm
from sklearn.metrics import roc_auc_score

from primeter.learning.audit.bias import category_accuracies, category_bias, domain_bias
from primeter.learning.audit.canaries import epsilon_at_least
from primeter.learning.audit.combined import combined_score
from primeter.learning.audit.intervals import rate_at_most
from primeter.learning.audit.membership import Outputs, auc, confidence_scores, entropy_scores, threshold_attacks

tied_scores = st.lists(st.integers(0, 5), min_size=1, max_size=30)
quick = settings(derandomize=True, deadline=None, max_examples=50)


@quick
@given(tied_scores, tied_scores)
def test_auc_matches_scikit_learn_with_ties(members, others):
    found = auc(members, others)
    assert found.value == pytest.approx(roc_auc_score([1] * len(members) + [0] * len(others), members + others))
    assert 0 <= found.low <= found.value <= found.high <= 1


def test_one_pair_gives_wilsons_interval_and_proves_nothing():
    assert auc([1], [0]) == pytest.approx((1, 1 / (1 + norm.ppf(0.975) ** 2), 1))


@pytest.mark.parametrize("shift", [0, 1])
def test_the_auc_interval_covers_the_truth_as_often_as_it_says(shift):
    random, truth = np.random.default_rng(0), norm.cdf(shift / sqrt(2))
    trials = [auc(random.normal(shift, size=40), random.normal(size=25)) for _ in range(1000)]
    assert 0.93 <= np.mean([found.low <= truth <= found.high for found in trials]) <= 0.975


def test_attack_scores_by_hand():
    outputs = Outputs([[0.7, 0.2, 0.1], [0, 1, 0], [0, 1, 0]], [0, 1, 2])
    assert confidence_scores(outputs).tolist() == [0.7, 1, 0]
    unsure, right, wrong = entropy_scores(outputs)
    assert unsure == pytest.approx(0.3 * log(0.7) + 0.2 * log(0.8) + 0.1 * log(0.9))
    assert -np.inf < wrong < unsure < right == 0


def test_attacks_find_a_model_that_memorised_and_not_one_that_did_not():
    sure, unsure = Outputs([[0.01, 0.99]] * 20, [True] * 20), Outputs([[0.6, 0.4]] * 20, [0] * 20)
    assert {name: found.value for name, found in threshold_attacks(sure, unsure).items()} == {
        "confidence": 1,
        "entropy": 1,
    }
    assert [found.value for found in threshold_attacks(sure, sure).values()] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("colour", "grey", "bias"),
    [([0, 1, 7], [7, 0, 1], 0), ([0, 0], [1, 1], 0.5), ([0, 0, 0, 1], [0, 1, 1, 2], (1 / 4 + 1 / 6 + 1 / 2) / 3)],
)
def test_domain_bias(colour, grey, bias):
    assert domain_bias(colour, grey) == pytest.approx(bias)


@pytest.mark.parametrize(
    ("categories", "correct", "bias"),
    [("aabb", [1, 0, 0, 1], 0), ("aaab", [1, 1, 1, 0], 0.5), ("abcc", [1, 1, 1, 0], 2 / 9), ("aa", [1, 0], None)],
)
def test_category_bias(categories, correct, bias):
    assert category_bias(categories, correct) == pytest.approx(bias)


def test_category_accuracies():
    assert category_accuracies(["dog", "face", "dog"], [True, True, False]) == {"dog": 0.5, "face": 1}


@pytest.mark.parametrize(
    ("accuracy", "area", "bias", "score"),
    [(1, 0.5, 0, 1), (0.8, 0.75, 0.125, 36 / 55), (0.8, 0.25, 0.125, 36 / 55), (1, 1, 0, 0), (1, 0.5, 0.5, 0)],
)
def test_combined_score(accuracy, area, bias, score):
    assert combined_score(accuracy, area, bias) == pytest.approx(score)


@pytest.mark.parametrize(("events", "trials"), [(0, 1), (0, 500), (3, 10), (9, 10), (4000, 10_000)])
def test_clopper_pearson_matches_the_beta_quantile(events, trials):
    assert rate_at_most(events, trials, 0.975) == pytest.approx(beta.ppf(0.975, events + 1, trials - events))


def test_without_noise_the_bound_is_all_that_the_runs_can_show():
    rate = 1 - 0.025 ** (1 / 200)
    assert epsilon_at_least([1] * 400, [0] * 400, 1e-5) == pytest.approx(log((1 - 1e-5 - rate) / rate))


@pytest.mark.parametrize("epsilon", [0, 1, 3])
def test_the_bound_is_valid_and_close_on_the_laplace_mechanism(epsilon):
    random = np.random.default_rng(epsilon)
    bounds = [epsilon_at_least(random.laplace(epsilon, size=2000), random.laplace(size=2000), 0) for _ in range(60)]
    assert np.mean(np.array(bounds) > epsilon) <= 0.05
    assert np.median(bounds) >= 0.75 * epsilon


def test_runs_that_chose_the_threshold_are_not_counted():
    assert epsilon_at_least([1] * 200 + [0] * 200, [0] * 400, 1e-5) == 0


@pytest.mark.parametrize(
    ("measure", "arguments", "message"),
    [
        (auc, ([], [1]), "not empty"),
        (auc, ([float("nan")], [1]), "without NaN"),
        (confidence_scores, (Outputs([0.2, 0.9], [0, 1]),), "one row"),
        (confidence_scores, (Outputs([[0.2, 0.8]], [-1]),), "class indices"),
        (entropy_scores, (Outputs([[-3, 2]], [0]),), "between 0 and 1"),
        (domain_bias, ([0, 1], [0]), "same pictures"),
        (combined_score, (81, 0.5, 0), "between 0 and 1"),
        (epsilon_at_least, ([1], [0, 0], 1e-5), "at least two"),
    ],
)
def test_bad_input_is_refused(measure, arguments, message):
    with pytest.raises(ValueError, match=message):
        measure(*arguments)
