"""From text to result, through HTTP and as a whole process: `python -m benchmarks.check [DATA]`."""

import json
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

from benchmarks.posts import posts
from benchmarks.running import PRIMETER, percentiles, running


def main(data: Path | None) -> None:
    texts = posts(data)
    with running() as server:
        server.api.put("/accounts/x/1", json={}).raise_for_status()
        server.time_check(next(texts))

        def time_command(**settings: str) -> float:
            started = time.perf_counter()
            subprocess.run(
                [PRIMETER, "check", next(texts)], env=server.environment | settings, check=True, capture_output=True
            )
            return time.perf_counter() - started

        result = {
            "server_ready_s": round(server.ready_seconds, 2),
            "http_post_ms": percentiles([server.time_check(text, "1") for text in islice(texts, 1000)]),
            "http_50_posts_in_one_ms": percentiles(
                [server.time_check("\n".join(islice(texts, 50)), "1") for _ in range(20)]
            ),
            "command_ms": percentiles([time_command(PRIMETER_HOME=str(server.folder / "none")) for _ in range(10)]),
            "command_with_store_ms": percentiles([time_command() for _ in range(10)]),
        }
    print(json.dumps(result))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
