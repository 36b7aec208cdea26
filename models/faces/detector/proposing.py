"""The proposer's lessons: tiles of four squares, each a face or not."""

from collections import deque

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from models.faces.detector.disguises import blend
from models.faces.detector.material import EYES
from models.faces.detector.studio import Shot, Studio
from primeter.analysis.face.alignment import Pixels, transform, warped
from primeter.analysis.face.proposer import DIRECTIONS, DISTANCE, STRIDE, pair

_SQUARE = 64
_TILES = 16
_STEPS = np.arange(2 * _SQUARE // STRIDE) * STRIDE
_CELLS = _STEPS[None] + 1j * _STEPS[:, None]


class Proposing:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._rng = studio, studio.rng
        # Making a picture costs more than learning from it, so each is shown a few times, placed anew.
        self._shots: deque[Shot] = deque(maxlen=1500)
        self._decoys: deque[Shot] = deque(maxlen=1500)  # pasted like faces, so that a seam gives nothing away
        self._scenery: deque[Pixels] = deque(maxlen=1500)

    def loss(self, network: nn.Module) -> Tensor:
        shots = (self._studio.face() for _ in range(12))
        self._shots.extend(shot for shot in shots if not shot.cut or self._rng.random() < 0.5)  # strips are easier
        self._scenery.extend(self._studio.scenery(2 * _SQUARE) for _ in range(5))
        self._decoys.extend(self._studio.staged(self._scenery[-back]) for back in (1, 2))
        pixels, targets = (
            torch.from_numpy(np.stack(each)) for each in zip(*map(self.tile, range(_TILES)), strict=True)
        )
        cells = network(pixels).permute(0, 2, 3, 1)
        positive, counted = targets[..., 0] == 1, targets[..., 0] >= 0
        errors = functional.binary_cross_entropy_with_logits(cells[..., 0], positive.float(), reduction="none")
        focal = errors * (1 - torch.exp(-errors)).square() * counted
        said, true = cells[positive], targets[positive]
        placed = functional.smooth_l1_loss(said[:, 1:4], true[:, 1:4], beta=0.05, reduction="none")
        away = (true[:, 4:] / (2 * np.pi) * DIRECTIONS - torch.arange(DIRECTIONS) + DIRECTIONS / 2) % DIRECTIONS
        shares = (1 - (away - DIRECTIONS / 2).abs()).clamp(min=0)
        turned = functional.cross_entropy(said[:, 4:], shares, reduction="sum")
        return (2 * focal.sum() + (placed * torch.tensor([0.7, 0.7, 2])).sum() + 0.5 * turned) / max(1, len(said))

    def tile(self, number: int) -> tuple[Pixels, NDArray[np.float32]]:
        """For each cell: 1, 0 or -1 to ignore it, then the shift, log size and tilt."""
        rng = self._rng
        tile = self._studio.recoloured(self._scenery[rng.integers(len(self._scenery))])
        targets = np.zeros((*_CELLS.shape, 5), np.float32)
        for x, y in ((0, 0), (0, _SQUARE), (_SQUARE, 0), (_SQUARE, _SQUARE)) if number % 4 else ():
            decoy, too_large = rng.random(2) < (0.3, 0.1)
            shots = self._decoys if decoy else self._shots
            apart = np.exp(rng.uniform(*np.log((28, 70) if too_large else (6.3, 19))))
            middle = complex(*(_SQUARE / 2 + rng.uniform(-1, 1, 2) * (apart if too_large else 9)))
            tilt = self._studio.tilt()
            square = tile[y : y + _SQUARE, x : x + _SQUARE]
            square[:] = self._placed(shots[rng.integers(len(shots))], square, middle, apart * np.exp(1j * tilt))
            if not decoy and not too_large:
                shift = middle + complex(x, y) - _CELLS
                targets[np.abs(shift) < max(10, 0.8 * apart), 0] = -1
                for cell in map(tuple, np.argwhere(np.abs(shift) < 6)):
                    to = shift[cell] / STRIDE
                    targets[cell] = 1, to.real, to.imag, np.log(apart / DISTANCE), tilt
        return self._studio.worn(tile), targets

    def _placed(self, shot: Shot, behind: Pixels, middle: complex, span: complex) -> Pixels:
        face = warped(shot.rgb, transform(EYES, pair(middle - span / 2, middle + span / 2)), _SQUARE, _SQUARE)
        if shot.cut or self._rng.random() < 0.12:
            return face
        centre = middle + span * 0.35j
        across = min(2.1, 1 + self._rng.exponential(0.3))
        size = 2 * abs(span) * across, 2 * abs(span) * min(2.1, across * 1.4)
        cover = np.zeros((_SQUARE, _SQUARE), np.uint8)
        cv2.ellipse(cover, ((centre.real, centre.imag), size, float(np.angle(span, deg=True))), (255,), -1)
        return blend(behind, face, np.asarray(cv2.blur(cover, (int(self._rng.integers(1, 4)) * 2 + 1,) * 2)))
