"""Trains E2F-Net and writes it into the package: python -m models.faces.e2f_net.train DATA LANDMARKS"""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from models.faces.e2f_net.fit import Frozen, Pairs, learn_faces, learn_pairs
from models.faces.e2f_net.landmarks import LandmarkReader
from models.faces.e2f_net.network import E2FNet
from models.faces.e2f_net.painter import Painter
from models.faces.e2f_net.pairs import drawn
from models.faces.e2f_net.slope import Mismatch, traced_gradient
from models.faces.encoder import recipe
from models.faces.encoder.backbone import stages
from models.faces.encoder.export import save_graph, save_weights
from models.faces.encoder.faces import Faces, load
from models.faces.encoder.network import Encoder, frozen_encoder
from models.faces.encoder.wear import HEIGHT
from models.faces.prior.generator import frozen_generator
from primeter.analysis.face.alignment import SIZE
from primeter.analysis.face.eye_encoder import WEIGHTS

PAIRS, PAIR_STEPS, FACE_STEPS = 20_000, 900, 650
_LANDMARK_FACES = 2000


class _Guess(nn.Module):
    """The first point of W, and what the latent optimisation will compare its drawings with."""

    def __init__(self, network: E2FNet, encoder: Encoder) -> None:
        super().__init__()
        self.network, self.encoder = network, encoder

    def forward(self, band: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        features = self.encoder.features(band)
        identity = self.encoder.embedded(features)
        return self.network.to_w(self.network(band, identity)), features, identity


def frozen_parts(faces: Faces, backbone: nn.Sequential) -> Frozen:
    """`backbone` stands in for VGG-19."""
    painter, encoder, features = (
        Painter(frozen_generator()),
        frozen_encoder(),
        backbone[:3].requires_grad_(False).eval(),
    )
    for part in (painter, encoder, features):
        part.to(memory_format=torch.channels_last)
    return Frozen(
        painter, encoder, features, LandmarkReader(faces[torch.randperm(len(faces))[:_LANDMARK_FACES]], features)
    )


def untrained(backbone: nn.Sequential, pairs: Pairs) -> E2FNet:
    network = E2FNet(backbone)
    network.measure(pairs.w)
    return network.to(memory_format=torch.channels_last)


def trained() -> E2FNet:
    network = E2FNet(stages(pretrained=False))
    network.load_state_dict(load_file(WEIGHTS / "e2f_net.safetensors"))
    return network.eval()


def export(network: E2FNet, out: Path) -> None:
    painter, encoder = Painter(frozen_generator()), frozen_encoder()
    save_weights(network, out / "e2f_net.safetensors")
    guess, band = _Guess(network, encoder).eval(), torch.zeros(1, 3, HEIGHT, SIZE)
    with torch.no_grad():
        w, features, identity = guess(band)
    save_graph(guess, {"band": band}, out / "e2f_guess.onnx")
    save_graph(painter, {"w": w}, out / "e2f_draw.onnx")
    inputs = {"w": w, "band": band, "known": torch.ones(1, 1, HEIGHT, SIZE), "features": features, "identity": identity}
    save_graph(traced_gradient(Mismatch(painter, encoder), list(inputs.values())), inputs, out / "e2f_slope.onnx")


def main() -> None:
    arguments = recipe.parser(__doc__, WEIGHTS).parse_args()
    faces, _ = load(arguments.data, arguments.landmarks)
    frozen = frozen_parts(faces, stages(pretrained=True))
    pairs = Pairs.of(drawn(frozen.painter, PAIRS), frozen.encoder)
    network = untrained(stages(pretrained=True), pairs)
    learn_pairs(network, pairs, PAIR_STEPS)
    learn_faces(network, frozen, faces, pairs, FACE_STEPS)
    export(network, arguments.out)


if __name__ == "__main__":
    main()
