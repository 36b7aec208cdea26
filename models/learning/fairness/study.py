"""The data, the scale and the trained models, which all experiments share through a folder of weights."""

import sys
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import torch
from safetensors.torch import load_model, save_model
from torch import Tensor, nn

from models.learning.fairness.pictures import Pictures
from models.learning.fairness.recipes import Scale, Stage
from models.learning.fairness.training import network, train
from primeter.learning.agem import Examples


@dataclass(frozen=True)
class Study:
    scale: Scale
    pool: Pictures
    held_out: Pictures
    seeds: range
    cache: Path
    device: str = "cpu"

    def rows(self, seed: int, count: int) -> Tensor:
        """Seeds get different pictures for as long as the pool lasts."""
        count = min(count, len(self.pool))
        return (torch.arange(count) + seed * count) % len(self.pool)

    def model(self, stage: Stage, rows: Tensor, skew: float | None, seed: int) -> nn.Module:
        members, classes = self.pool[rows], int(self.pool.labels.max()) + 1
        inputs = members.skewed(skew)
        key = sha256(repr((stage.recipe, self.scale.wide, self.scale.averaging, seed)).encode())
        key.update(inputs.numpy().tobytes() + members.labels.numpy().tobytes())
        file = self.cache / f"{key.hexdigest()[:20]}.safetensors"
        if not file.exists():
            print(f"Training on {len(rows)} pictures, skew {skew}, seed {seed}: {stage.recipe}", file=sys.stderr)
            examples = Examples(rows, inputs.to(self.device), members.labels.to(self.device))
            learner = train(self.scale, stage.recipe, examples, classes, seed)
            self.cache.mkdir(parents=True, exist_ok=True)
            save_model(nn.ModuleList([learner.model, learner.averaged]), str(partial := file.with_suffix(".partial")))
            partial.replace(file)
        both = nn.ModuleList(network(self.scale, stage.recipe, classes) for _ in range(2))
        load_model(both, file)
        return both[stage.averaged].to(self.device).eval()

    @torch.no_grad()
    def logits(self, model: nn.Module, inputs: Tensor) -> Tensor:
        """In double precision, or a sure model's probabilities would all round to 1 and hide its members."""
        return torch.cat([model(part.to(self.device)).cpu() for part in torch.split(inputs, 500)]).double()
