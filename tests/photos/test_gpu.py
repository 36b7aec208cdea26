import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from primeter.analysis.photo import analyser as photo_analyser
from primeter.runtime import gpu
from tests.photos.scenes import landscape, saved


@pytest.fixture
def run_on(installation, monkeypatch):
    """Analyses one photo twice in one run: before the worker starts, and after. Gives the workers' exit codes too."""
    started, popen = [], subprocess.Popen

    def record(*arguments, **options):
        started.append(popen(*arguments, **options))
        return started[-1]

    def run(device):
        installation.photo_analyser.analyse(saved(landscape((400, 300))))
        monkeypatch.setattr(photo_analyser, "GPU_FROM", 1)
        monkeypatch.setattr(gpu, "likely_device", lambda: device)
        monkeypatch.setattr(subprocess, "Popen", record)
        photos = list(installation.photo_analyser.analyse_many([partial(saved, landscape((400, 300)))] * 2, lambda: 0))
        return *photos, [process.returncode for process in started]

    return run


def test_the_worker_agrees_with_the_cpu_and_exits(run_on):
    before, after, (code,) = run_on("cpu")
    int8, exact = (np.frombuffer(photo.embedding, np.float16).astype("f") for photo in (before, after))
    assert before.embedding != after.embedding and int8 @ exact > 0.98
    assert (before.scene, before.findings) == (after.scene, after.findings)
    assert code is not None


def test_a_worker_that_fails_leaves_the_work_to_the_cpu(run_on, monkeypatch):
    monkeypatch.setattr(photo_analyser, "TORCH_TOWER", "primeter.analysis.photo.nothing:load")
    before, after, (code,) = run_on("cpu")
    assert before == after
    assert code is not None


def test_no_worker_starts_without_a_gpu(run_on):
    assert run_on(None)[2] == []


def test_the_analyser_does_not_import_torch(tmp_path):
    landscape((200, 150)).save(tmp_path / "hills.jpg")
    script = (
        "import sys; from primeter.runtime.settings import Settings\n"
        "from primeter.services.installation import Installation\n"
        "photo = Installation(Settings(home=sys.argv[1])).photo_analyser.analyse(open(sys.argv[2], 'rb'))\n"
        "print(photo.scene, 'torch' in sys.modules, 'rapidocr' in sys.modules, 'tokenizers' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", script, tmp_path, tmp_path / "hills.jpg"], capture_output=True)
    assert (result.stdout.split(), result.stderr) == ([b"landscape", b"False", b"False", b"False"], b"")
