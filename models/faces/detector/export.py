"""Writes both networks as ONNX: `python -m models.faces.detector.export CHECKPOINTS server/primeter/analysis/face`."""

import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch.export import Dim

from models.faces.detector.networks import Proposer, Verifier
from models.faces.detector.train import restored
from primeter.analysis.face.detector import NETWORKS
from primeter.analysis.face.verifier import SIDE


def export(checkpoints: Path, out: Path) -> None:
    networks = Proposer(), Verifier(pretrained=False)
    for name, network, free in zip(NETWORKS, networks, ({1: Dim.DYNAMIC, 2: Dim.DYNAMIC}, None), strict=True):
        restored(network, (checkpoints / name).with_suffix(".pt"))
        example = torch.zeros(1, SIDE, SIDE, 3, dtype=torch.uint8)
        program = torch.onnx.export(network, (example,), input_names=["pixels"], dynamic_shapes=[free], verbose=False)
        assert program is not None
        onnx.save(_compact(program.model_proto), out / name)


def _compact(model: onnx.ModelProto) -> onnx.ModelProto:
    """Stores weights in half precision, which the runtime widens on loading, and drops the exporter's source paths."""
    graph = model.graph
    for weight in graph.initializer:
        if len(weight.dims) > 1 and weight.data_type == TensorProto.FLOAT:
            name = weight.name
            weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight).astype(np.float16), f"{name}.half"))
            graph.node.insert(0, helper.make_node("Cast", [weight.name], [name], to=TensorProto.FLOAT))
    for part in (graph, *graph.node, *graph.input, *graph.output):
        part.ClearField("metadata_props")
    graph.ClearField("value_info")
    return model


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
