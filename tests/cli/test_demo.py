import re
import subprocess
import threading

import httpx

from primeter.runtime.settings import Settings
from primeter.services.demo.visit import Visit
from primeter.services.installation import Installation
from tests.product import PRIMETER, until


def test_the_demo_touches_no_store_or_keyring_and_is_gone_at_exit(product, tmp_path):
    (left := tmp_path / "primeter-demo-killed").mkdir()
    (left / "store.db").touch()
    environment = product.environment | {"TMPDIR": str(tmp_path), "PYTHON_KEYRING_BACKEND": "fails.IfUsed"}
    command = [PRIMETER, "demo", "--no-browser"]
    product.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
    with product.process.stdout as lines:
        address, secret = next(
            filter(None, (re.search(r"(http:\S+)#link=(\S+)/demo", line) for line in lines))
        ).groups()
        with httpx.Client(base_url=f"{address}api", timeout=60, trust_env=False) as api:
            api.headers["Authorization"] = f"Bearer {api.post('/sessions', json={'secret': secret}).json()['token']}"
            until(lambda: api.get("/demo").json()["stage"] != "posts")
            networks = {each["account"]["network"] for each in api.get("/accounts").json()}
            assert networks == {"x", "facebook", "flickr", "instagram"}
            for refused in (api.post("/pairing-codes"), api.delete("/store"), api.post("/demo")):
                assert "This is the demo" in refused.json()["error"]
        assert len(list(tmp_path.glob("primeter-demo-*"))) == 1 and not left.exists()
        product.stop()
    assert not list(tmp_path.glob("primeter-demo-*")) and not product.home.exists()


def test_it_says_which_models_it_is_waiting_for(tmp_path):
    visit = Visit(Installation(Settings(home=tmp_path, models=tmp_path / "none")), None)
    (thread := threading.Thread(target=visit.prepare)).start()
    try:
        until(lambda: visit.state.stage == "text_models", 10)
    finally:
        visit.end()
        thread.join()
