"""The verifier's lessons: faces a little out of place, and whatever else the proposer takes for one."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.faces.detector.material import APART, EYES, MIDDLE, SIDE
from models.faces.detector.studio import Studio
from primeter.analysis.face import verifier
from primeter.analysis.face.alignment import Pixels, transform, warped
from primeter.analysis.face.proposer import Network, pair, proposals
from primeter.domain.face import Point

_FACES, _SUSPECTS, _OTHERS = 36, 22, 6
_MOST_IN_A_SCENE = 12
_UNTRIED = 0.1


class Verifying:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._rng = studio, studio.rng
        self._suspects: list[tuple[Pixels, tuple[Point, Point]]] = []
        self._hardness = np.zeros(0)

    def mine(self, proposer: Network, verify: Network, count: int) -> None:
        """Adds the proposer's false alarms in some scenes, and where the verifier would move each."""
        rng, scenes, before = self._rng, self._studio.material.scenes, len(self._suspects)
        hardness = []
        for index in rng.permutation(len(scenes))[:count]:
            scene, zoom = scenes[index], 2 ** rng.uniform(-0.6, 0.4)
            found = proposals(np.asarray(cv2.resize(scene, None, fx=zoom, fy=zoom)), proposer, 0.15)
            for _, (left, right) in found[:_MOST_IN_A_SCENE]:
                self._suspects.append((scene, pair(complex(*left) / zoom, complex(*right) / zoom)))
                hardness.append(_UNTRIED)
        for index in np.argsort(-self._hardness)[: min(before, count // 2)]:
            scene, eyes = self._suspects[index]
            sighting = verifier.look(scene, eyes, verify)
            self._suspects.append((scene, sighting.eyes))
            hardness.append(sighting.confidence)
        self._hardness = np.concatenate([self._hardness, hardness])

    def loss(self, network: nn.Module) -> Tensor:
        crops, answers = zip(*(self.face() for _ in range(_FACES)), strict=True)
        picked = np.zeros(0, int)
        if self._suspects:
            odds = np.cumsum(np.minimum(self._hardness, 0.5) + 0.004)
            picked = np.searchsorted(odds, self._rng.random(_SUSPECTS) * odds[-1])
        wrong = [*map(self.suspect, picked), *(self.other() for _ in range(_OTHERS + _SUSPECTS - len(picked)))]
        said = network(torch.from_numpy(np.stack([self._studio.worn(crop) for crop in (*crops, *wrong)])))
        latest = said[_FACES : _FACES + len(picked), 0].detach().sigmoid().numpy()
        self._hardness[picked] = 0.4 * self._hardness[picked] + 0.6 * latest
        faces, true = said[:_FACES], torch.tensor(answers, dtype=torch.float32)
        return (
            2 * functional.binary_cross_entropy_with_logits(said[:, 0], (torch.arange(len(said)) < _FACES).float())
            + 2.5 * functional.smooth_l1_loss(faces[:, 1:5], true[:, :4], beta=0.05)
            + functional.binary_cross_entropy_with_logits(faces[:, 5:9], true[:, 4:8])
            + 0.7 * functional.smooth_l1_loss(faces[:, 9], true[:, 8], beta=0.1)
        )

    def face(self) -> tuple[Pixels, list[float]]:
        shot = self._studio.face()
        matrix = transform(self._near(EYES, 1.0 if self._rng.random() < 0.5 else 0.3), verifier.EYES)
        stretch = np.exp(self._rng.normal(0.02, 0.07))  # a turned head's eyes are closer for its height
        matrix = matrix @ [[1, 0, 0], [0, stretch, MIDDLE.imag * (1 - stretch)], [0, 0, 1]]
        shifts = (np.array(EYES) @ matrix[:, :2].T + matrix[:, 2] - verifier.EYES) / verifier.SHIFT
        detail = np.log(min(1.0, shot.detail / verifier.APART))
        return warped(shot.rgb, matrix, verifier.SIDE, verifier.SIDE), [*shifts.ravel(), *shot.visible, detail]

    def suspect(self, index: int) -> Pixels:
        scene, eyes = self._suspects[index]
        rgb = self._studio.recoloured(warped(scene, transform(self._near(eyes, 0.4), EYES), SIDE, SIDE))
        if self._rng.random() < 0.25:
            rgb = self._studio.staged(rgb).rgb
        return verifier.crop(np.asarray(cv2.flip(rgb, 1)) if self._rng.random() < 0.5 else rgb, EYES)

    def other(self) -> Pixels:
        """A covered face, a face that is badly framed, or any scenery."""
        rng, chance = self._rng, self._rng.random()
        if chance < 0.1:
            return verifier.crop(self._studio.covered(), self._near(EYES, 1))
        if chance < 0.35:
            return verifier.crop(self._studio.staged(self._studio.scenery(SIDE)).rgb, self._near(EYES, 1))
        while True:
            shift, size, tilt = complex(*rng.normal((0, 0.4), 0.6)), rng.uniform(-1.1, 0.3), self._studio.tilt()
            if abs(shift) > 0.85 or size < -0.8 or abs(tilt) > 1.4:
                middle, half = MIDDLE + shift * APART, APART / 2 * np.exp(size + 1j * tilt)
                return verifier.crop(self._studio.face().rgb, pair(middle - half, middle + half))

    def _near(self, eyes: tuple[Point, Point], spread: float) -> tuple[Point, Point]:
        left, right = complex(*eyes[0]), complex(*eyes[1])
        x, y, size, tilt = self._rng.normal(0, spread, 4).clip(-2.5, 2.5) * (0.14, 0.12, 0.16, 0.22)
        middle = (left + right) / 2 + (right - left) * complex(x, y)
        half = (right - left) / 2 * np.exp(complex(size, tilt))
        return pair(middle - half, middle + half)
