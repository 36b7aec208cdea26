"""OpenCV's models: SFace tells faces apart, and YuNet finds the points to line a whole face up by."""

import shutil
import threading
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from primeter.analysis.face.alignment import Pixels
from primeter.runtime.catalogue import SFACE, YUNET
from primeter.runtime.session import open_session

_FILE = "model.onnx"


def convert_yunet(hub_folder: Path, out_folder: Path) -> None:
    shutil.copyfile(hub_folder / YUNET.files[0].name, out_folder / _FILE)


def convert_sface(hub_folder: Path, out_folder: Path) -> None:
    """The file lists its weights as inputs and packs them, so every run would ask for them and unpack them again."""
    import onnx
    from onnx.reference import ReferenceEvaluator

    model = onnx.load(hub_folder / SFACE.files[0].name)
    graph = model.graph
    for weight in [each for each in graph.input if each.name != "data"]:
        graph.input.remove(weight)
    stored = {tensor.name: tensor for tensor in graph.initializer}
    for node in [each for each in graph.node if each.op_type == "DequantizeLinear"]:
        packed = {name: onnx.numpy_helper.to_array(stored[name]) for name in node.input}
        (unpacked,) = ReferenceEvaluator(node).run(None, packed)
        stored[node.input[0]].CopyFrom(onnx.numpy_helper.from_array(np.asarray(unpacked), node.output[0]))
        graph.node.remove(node)
    onnx.save(model, out_folder / _FILE)


class SFace:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / _FILE)

    def __call__(self, rgb: Pixels) -> NDArray[np.float32]:
        return np.asarray(self._session.run(None, {"data": rgb.transpose(2, 0, 1)[None].astype(np.float32)})[0][0])


class YuNet:
    def __init__(self, folder: Path) -> None:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)  # it warns of a setting of its own
        self._network = cv2.FaceDetectorYN.create(str(folder / _FILE), "", (320, 320))
        self._lock = threading.Lock()

    def faces(self, rgb: Pixels, least: float) -> NDArray[np.float32]:
        """A row a face, the likeliest first: its box, the x and y of both eyes, nose and mouth corners, and a score."""
        with self._lock:
            self._network.setInputSize((rgb.shape[1], rgb.shape[0]))
            self._network.setScoreThreshold(least)
            _, rows = self._network.detect(cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))
        return np.zeros((0, 15), np.float32) if rows is None else np.asarray(rows)
