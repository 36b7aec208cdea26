from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor


@dataclass(frozen=True)
class Examples:
    keys: Tensor
    """Whole numbers that name the samples in the ledger. A sample keeps its key for life, wherever it is used."""
    inputs: Tensor
    targets: Tensor
    classes: Tensor | None = None
    """For the per-class reference gradient, where the targets are not themselves the classes."""

    def __post_init__(self) -> None:
        if self.keys.dtype != torch.int64 or self.keys.dim() != 1:
            raise ValueError("Keys are one row of whole numbers: torch.tensor(keys, dtype=torch.int64).")
        if any(len(column) != len(self.keys) for column in self._columns):
            raise ValueError("Give one key, one input and one target for each example.")

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, rows: Tensor | slice) -> Self:
        return type(self)(*(column[rows] for column in self._columns))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(torch.cat(columns) for columns in zip(*(part._columns for part in parts), strict=True)))

    def of_class(self, label: int) -> Tensor:
        classes = self.targets if self.classes is None else self.classes
        if classes.dim() != 1 or classes.is_floating_point():
            raise ValueError("These targets are not class numbers: give Examples its classes.")
        return classes == label

    @property
    def _columns(self) -> list[Tensor]:
        return [column for column in (self.keys, self.inputs, self.targets, self.classes) if column is not None]
