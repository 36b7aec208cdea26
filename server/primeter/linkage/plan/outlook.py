"""An account as it would be after some actions, scored by the same code as the real one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, Self

from primeter.domain.account import Account
from primeter.domain.audience import Audience
from primeter.domain.context import Circle
from primeter.domain.finding import Analysis, Finding
from primeter.domain.inference import Inference
from primeter.domain.item import Item
from primeter.linkage.exposure import Exposure
from primeter.linkage.plan.edits import PRIVATE, Action, edited
from primeter.linkage.plan.links import Neighbours

Analysed = Mapping[str, tuple[Item, Analysis]]
Changed = Mapping[str, Item | None]
"""What has become of each item that was touched."""
Pieces = Mapping[str, Mapping[str, Sequence[Finding]]]
"""For a profile's key, the findings that each change to it takes away."""


class Whole(Protocol):
    """What rests on more of an account than the items that weigh something."""

    def circle(self, circle: Circle | None, changed: Changed) -> Circle | None: ...

    def inferences(self, account: Account, analysed: Analysed, changed: Changed) -> Sequence[Inference]: ...


@dataclass(frozen=True)
class Outlook:
    exposure: Exposure
    items: Analysed
    pieces: Pieces
    whole: Whole
    neighbours: Neighbours = field(default_factory=Neighbours)
    changed: Changed = field(default_factory=dict)

    @property
    def account(self) -> Account:
        return self.exposure.context.account

    def after(self, action: Action) -> Self:
        items, pieces, changed, account = dict(self.items), dict(self.pieces), dict(self.changed), self.account
        touched = [edit for edit in action.edits if edit != PRIVATE]
        if PRIVATE in action.edits:
            account = replace(account, audience=Audience.FRIENDS)
        for key, change in touched:
            item, analysis = items.pop(key)
            if change in pieces.get(key, ()):
                pieces[key] = {name: found for name, found in pieces[key].items() if name != change}
                analysis = replace(analysis, findings=tuple(each for found in pieces[key].values() for each in found))
            left = changed[key] = edited(item, change, account.network)
            if left:
                items[key] = left, analysis
        neighbours = self.neighbours.after(account, action, changed)
        circle = self.whole.circle(self.exposure.context.circle, changed)
        context = replace(self.exposure.context, account=account, circle=circle)
        exposure = self.exposure.copy() if context == self.exposure.context else self.exposure.under(context)
        for key, _ in touched:
            exposure.put(items[key][0], items[key][1].findings) if key in items else exposure.withdraw(key)
        if neighbours is not self.neighbours:
            exposure.link(neighbours.ways(account))
        if touched:
            exposure.conclude(self.whole.inferences(account, items, changed))
        return replace(self, exposure=exposure, items=items, pieces=pieces, neighbours=neighbours, changed=changed)
