"""Keeps one fp16 copy of each network's weights: torch loads the safetensors file, and ONNX graphs point into it."""

import io
import json
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from safetensors.torch import save_file
from torch import Tensor, nn

_SMALLEST = 16  # numbers in a tensor worth pointing to


def save_weights(network: nn.Module, path: Path) -> None:
    """Rounds `network` too, so that a graph made from it afterwards holds the very numbers that were stored."""
    state = {name: value.half().contiguous() for name, value in network.state_dict().items() if value.ndim}
    network.load_state_dict(state)
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file(state, path)
    path.chmod(0o644)  # it is written for its owner alone


def save_graph(network: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    """Constants that a safetensors file beside `path` holds are read from there."""
    traced = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter leaves the weights as they are, so that they can be recognised, and is ten times quicker.
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            traced,  # type: ignore[arg-type]
            input_names=list(inputs),
            opset_version=17,
            do_constant_folding=False,
            dynamo=False,
        )
    model = onnx.load_from_string(traced.getvalue())
    graph = model.graph
    places = dict(place for file in sorted(path.parent.glob("*.safetensors")) for place in _places(file))
    casts = []
    for tensor in graph.initializer:
        values = numpy_helper.to_array(tensor)
        if values.size >= _SMALLEST and (place := places.get(values.astype(np.float16).tobytes())):
            casts.append(helper.make_node("Cast", [f"{tensor.name}.half"], [tensor.name], to=TensorProto.FLOAT))
            tensor.name, tensor.data_type = f"{tensor.name}.half", TensorProto.FLOAT16
            tensor.ClearField("raw_data")
            tensor.data_location = TensorProto.EXTERNAL
            tensor.external_data.extend(onnx.StringStringEntryProto(key=key, value=place[key]) for key in place)
    nodes = [*casts, *graph.node]
    del graph.node[:]
    graph.node.extend(nodes)
    path.write_bytes(model.SerializeToString())


def _places(file: Path) -> Iterator[tuple[bytes, dict[str, str]]]:
    content = file.read_bytes()
    body = 8 + int.from_bytes(content[:8], "little")
    for entry in json.loads(content[8:body]).values():
        if "data_offsets" in entry:
            start, stop = (body + offset for offset in entry["data_offsets"])
            yield content[start:stop], {"location": file.name, "offset": str(start), "length": str(stop - start)}
