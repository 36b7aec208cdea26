import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from opacus.accountants import PRVAccountant, RDPAccountant
from opacus.accountants.analysis.gdp import eps_from_mu

from primeter.learning.accounting import Budget, Ledger, OverBudget, Release

KNOWN = Release(noise=1.5, sampling=0.04)


def opacus_epsilon(accountant, *history, **options):
    accountant.history = list(history)
    return accountant.get_epsilon(1e-5, **options)


def test_epsilon_is_the_value_known_from_opacus():
    assert Budget.covering([(KNOWN, 2250)]).epsilon == pytest.approx(7.329, abs=5e-4)


def test_a_mixed_schedule_matches_opacus():
    budget = Budget.covering([(KNOWN, 100), (Release(noise=4, sampling=0.2), 300)])
    assert budget.epsilon == pytest.approx(opacus_epsilon(RDPAccountant(), (1.5, 0.04, 100), (4, 0.2, 300)))


def test_a_budget_pays_for_its_schedule_and_not_one_step_more():
    ledger = Ledger(Budget.covering([(KNOWN, 2250)]))
    cost = ledger.budget.cost(KNOWN)
    assert sum(ledger.charge(0, [7], cost)[0] for _ in range(2260)) == 2250


def test_an_open_ended_budget_allows_nearly_all_that_a_planned_one_does():
    assert 0.98 * 2250 < 1 / Budget.sampled(7.329).cost(KNOWN) <= 2250


@pytest.mark.filterwarnings("ignore:divide by zero")
def test_whole_batch_gaussian_steps_compose_exactly():
    budget = Budget()
    noise = budget.release(1 / 5).noise
    assert eps_from_mu(mu=5**0.5 / noise, delta=1e-5) == pytest.approx(3)
    assert opacus_epsilon(PRVAccountant(), (noise, 1.0, 5)) == pytest.approx(3, abs=0.02)
    assert opacus_epsilon(RDPAccountant(), (noise, 1.0, 5)) > 3.2
    assert budget.epsilon_at(2 / 5) == pytest.approx(eps_from_mu(mu=2**0.5 / noise, delta=1e-5))


def test_laplace_noise_adds_epsilon():
    budget = Budget(accounting="pure")
    assert budget.release(0.5).noise == pytest.approx(1 / 1.5)
    assert budget.epsilon_at(budget.cost(Release(noise=2, mechanism="laplace"))) == pytest.approx(0.5)


@given(
    st.sampled_from([Budget(), Budget(accounting="pure"), Budget(8, 1e-5, "renyi", 4.0)]),
    st.lists(st.integers(1, 1000), min_size=1, max_size=12),
)
def test_shares_that_add_up_to_one_all_fit(budget, weights):
    ledger = Ledger(budget)
    assert all(ledger.charge(0, [1], budget.cost(budget.release(weight / sum(weights))))[0] for weight in weights)
    assert budget.epsilon_at(ledger.samples[1]) == pytest.approx(budget.epsilon)


charges = st.tuples(st.integers(0, 2), st.lists(st.integers(-3, 12), unique=True), st.floats(0.01, 1), st.booleans())


@given(st.lists(charges, max_size=40))
def test_no_sample_passes_its_budget_across_learners_and_restarts(history):
    ledger, used = Ledger(Budget()), {}
    for learner, keys, cost, restart in history:
        for key, paid in zip(keys, ledger.charge(learner, keys, cost), strict=True):
            assert paid == (used.setdefault(key, 0) + cost <= 1)
            used[key] += cost * paid
        if restart:
            ledger = Ledger.load(json.loads(json.dumps(ledger.dump())))
    assert ledger.samples == used
    assert ledger.spent([99, *used]).tolist() == [0, *used.values()]
    assert sum(ledger.learners.values()) == pytest.approx(sum(cost for _, _, cost, _ in history))


@pytest.mark.parametrize(
    ("early_start", "expected"),
    [(False, [(0,), (0,), (0,), (1,), (1,), (1,)]), (True, [(0,), (0,), (0, 1), (1,), (1, 2), (2,)])],
)
def test_a_learner_hands_over_between_tasks(early_start, expected):
    ledger, duties = Ledger(Budget(), allowance=0.8), []
    for task in range(6):
        duties.append(ledger.on_duty(0.25, early_start))
        for learner in duties[-1]:
            ledger.charge(learner, [task], 0.25)
        ledger = Ledger.load(ledger.dump())
    assert duties == expected
    assert ledger.spent([2]) == [0.5 if early_start else 0.25]
    with pytest.raises(OverBudget, match="on_duty"):
        ledger.charge(0, [9], 0.25)


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda: Release(noise=0), "above 0"),
        (lambda: Release(noise=np.nan), "finite"),
        (lambda: Release(noise=1, sampling=2), "chance"),
        (lambda: Budget(epsilon=0), "epsilon above 0"),
        (lambda: Budget(accounting="renyi"), "Budget.covering"),
        (lambda: Budget().cost(KNOWN), "leave sampling at 1"),
        (lambda: Budget().cost(Release(noise=1, mechanism="laplace")), "accounting='pure'"),
        (lambda: Budget.covering([(Release(noise=1, mechanism="laplace"), 1)]), "accounting='pure'"),
        (lambda: Ledger(Budget()).charge(0, [1, 2, 1], 0.1), "each key once"),
        (lambda: Ledger(Budget()).charge(0, [1], 1.5), "Add noise"),
        (lambda: Ledger(Budget(), allowance=0.1).on_duty(0.2), "Raise the allowance"),
        (lambda: Ledger(Budget(), {1: -0.5}), "damaged"),
    ],
)
def test_misuse_says_how_to_mend_it(misuse, advice):
    with pytest.raises((ValueError, OverBudget), match=advice):
        misuse()


def test_a_ledger_is_read_without_torch():
    dumped = [Ledger(budget, {1: 0.5}).dump() for budget in (Budget(), Budget.sampled(3))]
    script = f"""
import sys
from primeter.learning.accounting import Ledger
assert all(0 < ledger.budget.epsilon_at(ledger.samples[1]) < 3 for ledger in map(Ledger.load, {dumped}))
assert "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
