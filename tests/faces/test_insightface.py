import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from primeter.analysis.face.analyser import FaceAnalyser
from primeter.analysis.face.matching import same_person
from primeter.runtime.cache import ModelCache
from primeter.runtime.settings import Settings
from tests.faces import pictures


def write_model(path, side):
    """Its embedding is the picture, shrunk to 4 by 4."""
    nodes = [
        helper.make_node("AveragePool", ["input"], ["small"], kernel_shape=[side // 4] * 2, strides=[side // 4] * 2),
        helper.make_node("Reshape", ["small", "shape"], ["embedding"]),
    ]
    graph = helper.make_graph(
        nodes,
        "recognition",
        [helper.make_tensor_value_info("input", TensorProto.FLOAT, ["n", 3, side, side])],
        [helper.make_tensor_value_info("embedding", TensorProto.FLOAT, ["n", 48])],
        [numpy_helper.from_array(np.array([-1, 48]), "shape")],
    )
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8), path)


@pytest.fixture
def pack(tmp_path):
    folder = tmp_path / "pack"
    folder.mkdir()
    (folder / "broken.onnx").write_bytes(b"not a model")
    write_model(folder / "genderage.onnx", 96)
    write_model(folder / "w600k.onnx", 112)
    return folder


@pytest.fixture
def analyser(product, tmp_path):
    return FaceAnalyser(ModelCache(Settings(home=product.home, models=tmp_path / "models")))


def embedding(face):
    return next((np.frombuffer(v, np.float16) for k, v in face.embeddings.items() if "insightface" in k), None)


def test_it_runs_from_acceptance_until_it_is_turned_off(product, pack, analyser):
    before = analyser.version
    declined = product.cli("insightface", pack, input="n\n")
    assert declined.returncode == 1 and "non-commercial research only" in declined.stderr
    assert analyser.version == before

    assert "w600k.onnx" in product.cli("insightface", pack, input="y\n").stdout
    (face,), unchecked = analyser.analyse(pictures.whole(1))
    assert analyser.version != before and not unchecked
    red, _, blue = embedding(face).reshape(3, 16).mean(1)
    assert red > blue  # skin, so the library got its channels in the order that it expects
    assert same_person(face, face)

    assert product.cli("insightface", "--off").returncode == 0
    assert analyser.version == before


def test_a_model_that_has_gone_is_named_and_the_rest_runs(product, pack, analyser):
    assert product.cli("insightface", pack, "--yes").returncode == 0
    (pack / "w600k.onnx").unlink()
    (face,), unchecked = analyser.analyse(pictures.whole(1))
    assert face.embeddings and embedding(face) is None
    assert "w600k.onnx is gone" in unchecked[0].why

    refused = product.cli("insightface", pack, "--yes")
    assert refused.returncode == 1 and "no recognition model" in refused.stderr


def test_it_needs_a_folder_or_off(product):
    assert product.cli("insightface").returncode == 2
