"""One run of AdamW, which warms up and then cools to nothing."""

import sys
import time
from collections.abc import Iterable

import torch
from torch import Tensor

_REPORTS = 10


class Descent:
    def __init__(self, name: str, parameters: Iterable[Tensor], rate: float, steps: int, momentum: float = 0.9) -> None:
        self._name, self._steps, self._parameters = name, steps, [each for each in parameters if each.requires_grad]
        self._optimiser = torch.optim.AdamW(self._parameters, rate, (momentum, 0.99), weight_decay=0.05, fused=True)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(
            self._optimiser, lambda step: min((step + 1) / (0.08 * steps + 1), 1 - step / steps)
        )
        self._losses: list[float] = []
        self._started = time.process_time()

    def step(self, loss: Tensor) -> None:
        self._optimiser.zero_grad()
        torch.autograd.backward(loss, inputs=self._parameters)
        self._optimiser.step()
        self._schedule.step()
        self._losses.append(loss.item())
        if len(self._losses) > self._steps / _REPORTS:
            done, seconds = f"{self._schedule.last_epoch}/{self._steps}", time.process_time() - self._started
            print(f"{self._name} {done}: {sum(self._losses) / len(self._losses):.4f}, {seconds:.0f} s", file=sys.stderr)
            self._losses.clear()
