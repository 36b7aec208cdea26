"""Picks, again and again, the action that gains most for its effort, and scores the account as it leaves it."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from primeter.linkage.plan import links
from primeter.linkage.plan.candidates import Candidate, Candidates
from primeter.linkage.plan.edits import Action
from primeter.linkage.plan.estimate import Estimate
from primeter.linkage.plan.outlook import Outlook
from primeter.meter.constants import MEDIUM_FROM

_MOST_STEPS = 7
_MOST_EDITS = 2500  # once the steps ask for this many, they are enough to be getting on with
_TRIES = 3  # a removal can raise the score, by leaving one home town undisputed
_WORTH_A_STEP, _WORTH_ITS_OWN = 0.5, 2.0  # points
_EFFORT = 0.25  # 16 posts are twice the trouble of one, since they are done in one sitting
_ENOUGH_FOR_A_SWEEP = 10.0  # points; a wider one would swallow what is plainer as separate steps
_SETTING_EFFORT = 3.0  # it takes a moment, but changes what the account is for


@dataclass(frozen=True, slots=True)
class Move:
    action: Action
    before: float
    after: float
    """The account's score once this and all earlier moves are made."""


def plan(
    outlook: Outlook, skipped: Collection[str] = (), *, hiding: bool = False, pause: Callable[[], None] = lambda: None
) -> list[Move]:
    moves: list[Move] = []
    before = outlook.exposure.score().leak
    while len(moves) < _MOST_STEPS and sum(len(move.action.edits) for move in moves) < _MOST_EDITS:
        for action in _promising(outlook, skipped, hiding):
            pause()
            tried = outlook.after(action)
            if (after := tried.exposure.score().leak) < before:
                moves.append(Move(action, before, after))
                outlook, before = tried, after
                break
        else:
            break
        if moves[-1].after < MEDIUM_FROM <= moves[-1].before:  # a plan needs an end, and low risk is the goal
            break
    while moves and moves[-1].before - moves[-1].after < _WORTH_A_STEP:
        moves.pop()
    return moves


def _promising(outlook: Outlook, skipped: Collection[str], hiding: bool) -> Iterator[Action]:
    estimate = Estimate(outlook)
    candidates = Candidates(outlook, estimate.facts, skipped)
    options: list[tuple[float, float, Candidate | Action]] = [
        (estimate.of_removal(each), each.size**_EFFORT, each) for each in candidates.of_topics()
    ]
    if setting := candidates.setting():
        options.append((estimate.of_setting(setting), _SETTING_EFFORT, setting))
    if links.TOPIC not in skipped:
        cuts = outlook.neighbours.actions(outlook.account, outlook.items, hiding=hiding)
        options += ((estimate.of_cut(cut), max(1, len(cut.edits) + len(cut.chores)) ** _EFFORT, cut) for cut in cuts)
    if not any(gain >= _WORTH_ITS_OWN for gain, _, _ in options):
        for sweep in candidates.sweeps():
            options.append((gain := estimate.of_removal(sweep), sweep.size**_EFFORT, sweep))
            if gain >= _ENOUGH_FOR_A_SWEEP:
                break
    worthwhile = (option for option in options if option[0] >= _WORTH_A_STEP)
    for _, _, chosen in sorted(worthwhile, key=lambda it: (it[0] < _WORTH_ITS_OWN, -it[0] / it[1]))[:_TRIES]:
        if isinstance(chosen, Action):
            yield chosen
            continue
        # Every position weighs alike in the score, but one's own door matters most.
        for part in (candidates.without_bulk(chosen), candidates.near_home(chosen)):
            if part and estimate.of_removal(part) >= _WORTH_A_STEP:
                yield candidates.action(part, hiding=hiding)
        yield candidates.action(chosen, hiding=hiding)
