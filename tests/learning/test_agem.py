from copy import deepcopy

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch import nn
from torch.nn.utils import parameters_to_vector

from primeter.learning.agem import Budget, Examples, Learner, Ledger, Release, Replay, Techniques, adapt_noise
from primeter.learning.agem.learner import project

GAUSSIAN, LAPLACE = Release(noise=10, clip=0.5), Release(noise=10, clip=0.5, mechanism="laplace")


def loss(outputs, targets):
    return nn.functional.cross_entropy(outputs, targets, reduction="none")


def network():
    torch.manual_seed(0)
    return nn.Sequential(nn.Linear(4, 5), nn.ReLU(), nn.Linear(5, 3))


def examples(count, first=0, scale=3.0):
    generator = torch.Generator().manual_seed(first)
    inputs = scale * torch.randn(count, 4, generator=generator)
    return Examples(torch.arange(first, first + count), inputs, torch.arange(count) % 3)


def weights(model):
    return parameters_to_vector(model.parameters()).detach()


def make(release=GAUSSIAN, model=None, ledger=None, noisy=False, **options):
    model = model or network()
    ledger = ledger or Ledger(Budget(accounting="pure" if release.mechanism == "laplace" else "gaussian"))
    optimizer = torch.optim.SGD(model.parameters(), lr=1)
    return Learner(model, loss, optimizer, ledger, unsafe_without_noise=not noisy, **options)


def descent(learner, *step):
    before = weights(learner.model)
    learner.step(*step)
    return before - weights(learner.model)


def one_by_one(model, batch, clip, norm=2, views=(lambda inputs: inputs,)):
    total = 0
    for row in range(len(batch)):
        one = batch[row : row + 1]
        mean = sum(loss(model(view(one.inputs)), one.targets).sum() for view in views) / len(views)
        gradient = parameters_to_vector(torch.autograd.grad(mean, list(model.parameters())))
        total = total + gradient * min(1, clip / gradient.norm(norm))
    return total


WAYS = [(GAUSSIAN, False, 2), (GAUSSIAN, True, 2), (LAPLACE, False, 1)]


@pytest.mark.parametrize("clip", [0.5, 4])
@pytest.mark.parametrize(("release", "ghost", "norm"), WAYS)
def test_each_example_is_clipped_on_its_own_over_a_public_denominator(release, ghost, norm, clip):
    release = Release(10, clip, denominator=7, mechanism=release.mechanism)
    learner = make(release, techniques=Techniques(chunk=4, ghost=ghost))
    expected = one_by_one(network(), examples(10), clip, norm) / 7
    assert torch.allclose(descent(learner, examples(10), release), expected, atol=1e-5)


@settings(max_examples=40)
@given(st.sampled_from(WAYS), st.integers(0, 6), st.lists(st.floats(width=32), min_size=4, max_size=4))
def test_any_one_example_moves_the_sum_by_at_most_the_clip(way, count, features):
    release, ghost, norm = way
    odd = Examples(torch.tensor([99]), torch.tensor([features]), torch.tensor([1]))
    without, with_it = (
        descent(make(release, techniques=Techniques(ghost=ghost)), batch, release)
        for batch in (examples(count), Examples.joined([odd, examples(count)]))
    )
    assert (with_it - without).norm(norm) <= release.clip * (1 + 1e-4)


@pytest.mark.parametrize(("release", "deviation"), [(GAUSSIAN, 5), (LAPLACE, 5 * 2**0.5)])
def test_an_empty_step_is_noise_of_the_charged_size_that_no_seed_repeats(release, deviation):
    def noise():
        torch.manual_seed(0)
        return descent(make(release, nn.Linear(4, 4000), noisy=True), examples(0), release)

    first, second = noise(), noise()
    assert first.std() == pytest.approx(deviation, rel=0.05)
    assert abs(torch.corrcoef(torch.stack([first, second]))[0, 1]) < 0.05


def test_the_reference_gradient_is_noisy_too():
    replay = Replay(examples(0), Release(noise=2000, clip=0.5), rehearsal=1)
    step = descent(make(model=nn.Linear(4, 4000), noisy=True), examples(0), GAUSSIAN, replay)
    assert step.std() == pytest.approx(1000, rel=0.05)


@given(st.lists(st.integers(-9, 9), min_size=6, max_size=6))
def test_the_projection_changes_only_what_opposes_the_reference(numbers):
    gradient, reference = torch.tensor(numbers, dtype=torch.float64).view(2, 3)
    projected = project(gradient, reference)
    assert projected @ reference == pytest.approx(max(0, float(gradient @ reference)), abs=1e-9)
    assert torch.linalg.cross(projected - gradient, reference).norm() < 1e-9


@pytest.mark.parametrize("rehearsal", [0, 0.5])
def test_a_step_is_projected_on_the_clipped_reference(rehearsal):
    memory = examples(9)
    contrary = Examples(memory.keys + 100, memory.inputs, (memory.targets + 1) % 3)
    gradient, reference = (one_by_one(network(), batch, 0.5) for batch in (contrary, memory))
    assert gradient @ reference < 0
    step = descent(make(), contrary, GAUSSIAN, Replay(memory, GAUSSIAN, rehearsal=rehearsal))
    assert torch.allclose(step, project(gradient, reference) + rehearsal * reference, atol=1e-5)


def test_per_class_references_charge_their_classes_once():
    learner, memory = make(), examples(6, first=100)
    expected = one_by_one(network(), examples(5), 0.5)
    for label in (0, 2):
        expected = project(expected, one_by_one(network(), memory[memory.targets == label], 0.5))
    step = descent(learner, examples(5), GAUSSIAN, Replay(memory, GAUSSIAN, classes=[0, 2]))
    cost = learner.ledger.budget.cost(GAUSSIAN)
    assert torch.allclose(step, expected, atol=1e-5)
    assert learner.ledger.spent(memory.keys).tolist() == [cost, 0, cost] * 2


def test_stream_memory_and_two_learners_add_up_and_a_spent_sample_has_no_effect():
    ledger = Ledger(Budget())
    release = ledger.budget.release(0.25)
    for number in (0, 1):
        make(ledger=ledger, number=number).step(examples(3), release, Replay(examples(3), release))
    assert ledger.spent([0, 1, 2]) == pytest.approx(1)
    assert ledger.learners == pytest.approx({0: 0.5, 1: 0.5})
    assert not descent(make(ledger=ledger), examples(3), release, Replay(examples(3), release, rehearsal=1)).any()


def test_sampling_is_poisson_and_all_who_might_be_drawn_pay():
    release = Release(noise=4, sampling=0.25)
    learner = make(ledger=Ledger(Budget.covering([(release, 400)])))
    pool = examples(200)
    sizes = torch.tensor([learner.measure(pool, lambda _, each: torch.ones(len(each)), release) for _ in range(400)])
    assert sizes.mean() == pytest.approx(50, abs=2)
    assert sizes.var() == pytest.approx(200 * 0.25 * 0.75, rel=0.45)
    assert learner.ledger.spent(pool.keys) == pytest.approx(1)


def test_nothing_is_learned_unless_the_ledger_was_committed():
    seen = []

    def commit(ledger):
        seen.append(ledger.samples)
        raise OSError("The disk is full.")

    learner = make(commit=commit)
    with pytest.raises(OSError, match="full"):
        learner.step(examples(2), GAUSSIAN, Replay(examples(1, first=5), GAUSSIAN))
    with pytest.raises(OSError, match="full"):
        learner.measure(examples(1, first=9), loss, GAUSSIAN)
    assert [sorted(samples) for samples in seen] == [[0, 1, 5], [0, 1, 5, 9]]
    assert torch.equal(weights(learner.model), weights(network()))


def test_views_are_averaged_before_clipping_in_a_convolutional_network():
    def mirror_every_other(inputs):
        return torch.where(torch.arange(len(inputs)).view(-1, 1, 1, 1) % 2 == 1, inputs.flip(3), inputs)

    model = nn.Sequential(nn.Conv2d(1, 4, 2), nn.GroupNorm(2, 4), nn.Tanh(), nn.Flatten(), nn.Linear(16, 3))
    batch = Examples(torch.arange(5), torch.randn(5, 1, 3, 3), torch.arange(5) % 3)
    expected = one_by_one(model, batch, 0.5, views=(lambda inputs: inputs, lambda inputs: inputs.flip(3)))
    learner = make(model=model, techniques=Techniques(chunk=2, views=2, augment=mirror_every_other))
    assert torch.allclose(descent(learner, batch, GAUSSIAN), expected, atol=1e-5)


def test_dp_sat_takes_the_gradient_uphill_along_the_last_one():
    learner = make(techniques=Techniques(sharpness=0.3))
    last = descent(learner, examples(6), GAUSSIAN)
    uphill = deepcopy(learner.model)
    nn.utils.vector_to_parameters(weights(uphill) + 0.3 * last / last.norm(), uphill.parameters())
    assert torch.allclose(descent(learner, examples(6), GAUSSIAN), one_by_one(uphill, examples(6), 0.5), atol=1e-5)


def test_averaged_weights_are_steadier():
    learner = make(model=nn.Linear(4, 100), noisy=True, techniques=Techniques(averaging=0.8))
    for _ in range(40):
        before = weights(learner.averaged)
        learner.step(examples(0), GAUSSIAN)
    assert torch.allclose(weights(learner.averaged), 0.8 * before + 0.2 * weights(learner.model), atol=1e-4)


@pytest.mark.parametrize(("noise", "quality", "expected"), [(4, 0.5, 3.2), (4, 0.9, 5), (2, 0.5, 2), (7, 0.9, 8)])
def test_noise_follows_quality_within_bounds(noise, quality, expected):
    assert adapt_noise(Release(noise), quality, target=0.8, bounds=(2, 8)).noise == pytest.approx(expected)


def mean_loss():
    learner = make()
    learner.loss = nn.functional.cross_entropy
    learner.step(examples(3), GAUSSIAN)


def ghost(model, release=GAUSSIAN):
    make(release, model, techniques=Techniques(ghost=True)).step(examples(3), release)


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (mean_loss, "reduction='none'"),
        (lambda: make(model=nn.Sequential(nn.Linear(4, 3), nn.BatchNorm1d(3))), "GroupNorm"),
        (lambda: ghost(nn.Sequential(nn.Linear(4, 3), nn.LayerNorm(3))), "ghost=False"),
        (lambda: ghost(nn.Sequential(*[nn.Linear(4, 4)] * 2)), "ghost=False"),
        (lambda: ghost(network(), LAPLACE), "ghost=False"),
        (lambda: make().step(Examples.joined([examples(2), examples(1)]), GAUSSIAN), "each key once"),
        (lambda: Replay(examples(3), GAUSSIAN, classes=[1, 1]), "only once"),
        (lambda: Examples(torch.arange(2), torch.zeros(3, 4), torch.zeros(3)), "one key"),
        (lambda: Techniques(views=2), "augment"),
    ],
)
def test_misuse_says_how_to_mend_it(misuse, advice):
    with pytest.raises(ValueError, match=advice):
        misuse()
