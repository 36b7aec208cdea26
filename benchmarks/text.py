"""Times the text analysis beside Presidio: python -m benchmarks.text [FILE of JSON lines with `text`]"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from models.text.datasets import invented
from models.text.peer import presidio
from primeter.analysis.text.analyser import TextAnalyser
from primeter.runtime.cache import ModelCache
from primeter.runtime.settings import Settings

_POSTS = 2000
_LONGEST = 60_000
_FIRST_POST = """
import time
from primeter.runtime.settings import Settings
started = time.perf_counter()
from primeter.analysis.text.analyser import TextAnalyser
from primeter.runtime.cache import ModelCache
TextAnalyser(ModelCache(Settings())).analyse("Lovely weather in Bergen today")
print(time.perf_counter() - started)
"""


def speed(analyser: TextAnalyser, texts: Sequence[str]) -> dict[str, object]:
    """Mean milliseconds a post, and our share of Presidio's."""
    analyser.analyse("Write to ada@example.com in Oslo.")
    started = time.perf_counter()
    for text in texts:
        analyser.analyse(text)
    halfway = time.perf_counter()
    analyser.analyse_many(texts)
    singly, bulk = halfway - started, time.perf_counter() - halfway

    def each(singly: float, bulk: float) -> dict[str, float]:
        return {"one_ms": round(singly * 1000 / len(texts), 2), "bulk_ms": round(bulk * 1000 / len(texts), 2)}

    result: dict[str, object] = {"n": len(texts), "primeter": each(singly, bulk)}
    if peer := presidio(texts):
        result["presidio"] = each(peer.singly, peer.bulk)
        result["share"] = {"one": round(singly / peer.singly, 2), "bulk": round(bulk / peer.bulk, 2)}
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", help="without it, the training sentences are timed")
    if file := parser.parse_args().file:
        texts = [json.loads(line)["text"] for line in file.read_bytes().splitlines()]
    else:
        texts = [example.text for example in invented() if example.language == "en"][:_POSTS]
    cache = ModelCache(Settings())
    cache.prepare(lambda state: print(f"{state.name}: {state.detail}", file=sys.stderr))
    analyser = TextAnalyser(cache)
    result = speed(analyser, texts)
    started = time.perf_counter()
    analyser.analyse(" ".join(texts)[:_LONGEST])
    result["longest_post_s"] = round(time.perf_counter() - started, 2)
    result["load_and_first_post_s"] = round(float(subprocess.check_output([sys.executable, "-c", _FIRST_POST])), 2)
    print(json.dumps(result))


if __name__ == "__main__":
    main()
