"""Importing an X archive while drafts are being checked: `python -m benchmarks.archive [DATA]`. Linux only."""

import json
import re
import subprocess
import sys
import threading
import time
import zipfile
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.posts import posts
from benchmarks.running import PRIMETER, Running, percentiles, running

_ACCOUNT = "/accounts/x/1"
_TYPING_PAUSE = 0.2


def write_archive(path: Path, texts: Iterator[str], count: int) -> None:
    """A fifth reposts, a third replies and a tenth with a photo, each with the bulk of a real record."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("data/account.js", 'window.YTD.account.part0 = [{"account": {"accountId": "1"}}]')
        with archive.open("data/tweets.js", "w") as file:
            for number in range(count):
                start = ",\n" if number else "window.YTD.tweets.part0 = [\n"
                file.write((start + json.dumps({"tweet": _record(number, count, next(texts))}, indent=2)).encode())
            file.write(b"]")


def _record(number: int, count: int, text: str) -> dict[str, Any]:
    post_id, friend = str(10**18 + number * 7919), str(10**6 + number * 31 % 2000)
    created = datetime(2026, 1, 1, tzinfo=UTC) - timedelta(minutes=40 * (number * 7919 % count))  # in no date order
    mentions = [{"name": "A Friend", "screen_name": "friend", "indices": ["0", "7"], "id_str": friend, "id": friend}]
    photo = {
        "media_url_https": f"https://pbs.twimg.com/media/{post_id}.jpg",
        "url": "https://t.co/photo",
        "type": "photo",
    }
    return {
        "edit_info": {
            "initial": {"editTweetIds": [post_id], "editableUntil": created.isoformat(), "editsRemaining": "5"}
        },
        "retweeted": False,
        "source": '<a href="https://mobile.twitter.com" rel="nofollow">Twitter Web App</a>',
        "entities": {"hashtags": [], "symbols": [], "urls": [], "user_mentions": mentions if number % 3 == 0 else []},
        "display_text_range": ["0", str(len(text))],
        "favorite_count": str(number % 7),
        "retweet_count": str(number % 2),
        "id_str": post_id,
        "id": post_id,
        "created_at": created.strftime("%a %b %d %H:%M:%S +0000 %Y"),
        "full_text": f"RT @someone: {text}" if number % 5 == 1 else text,
        "lang": "en",
        **({"in_reply_to_status_id_str": "5", "in_reply_to_user_id_str": friend} if number % 3 == 0 else {}),
        **({"extended_entities": {"media": [photo]}} if number % 10 == 2 else {}),
    }


def _peak_mb(pid: int) -> int:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) >> 10


def by_command(server: Running, path: Path) -> tuple[float, int]:
    """Returns when it was all stored, and the peak memory."""
    stored, peak = 0.0, 0
    command: list[str | Path] = [PRIMETER, "import", path]
    with subprocess.Popen(command, env=server.environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
        for line in run.stderr or ():
            stored = stored or (time.perf_counter() if line.startswith(b"Scoring") else 0)
            peak = _peak_mb(run.pid)
    return stored, peak


def by_dashboard(server: Running, path: Path) -> tuple[float, int]:
    job, stored = server.api.post("/imports").json(), 0.0
    server.api.post(f"/imports/{job['id']}/zips", params={"name": path.name}, content=path.read_bytes())
    server.api.post(f"/imports/{job['id']}/start", json={})
    while (job := server.api.get("/imports").json())["state"] == "running":
        stored = stored or (time.perf_counter() if (job["progress"] or {}).get("stage") == "scoring" else 0)
        time.sleep(0.25)
    return stored, _peak_mb(server.pid)


def measure(interface: Callable[[Running, Path], tuple[float, int]], data: Path | None, count: int) -> dict[str, Any]:
    texts, finished = posts(data), threading.Event()
    checks: list[float] = []
    with running() as server:
        write_archive(server.folder / "archive.zip", texts, count)
        server.api.put(_ACCOUNT, json={}).raise_for_status()
        server.time_check(next(texts))

        def type_drafts() -> None:
            while not finished.wait(_TYPING_PAUSE):
                checks.append(server.time_check(next(texts), "1"))

        def watch_badge() -> None:
            """As often as the extension does."""
            pause = 5.0
            while not finished.wait(pause):
                pause = 0.5 if server.api.get(_ACCOUNT).json()["waiting"] else 15

        browser = [threading.Thread(target=activity, daemon=True) for activity in (type_drafts, watch_badge)]
        for thread in browser:
            thread.start()
        started = time.perf_counter()
        stored, peak = interface(server, server.folder / "archive.zip")
        scored = time.perf_counter()
        finished.set()
        for thread in browser:
            thread.join()
        standing = server.api.get(_ACCOUNT).json()
        return {
            "items": standing["items"],
            "waiting": standing["waiting"],
            "stored_s": round(stored - started, 1),
            "scored_s": round(scored - started, 1),
            "peak_mb": peak,
            "store_mb": (server.folder / "home/store.db").stat().st_size >> 20,
            "check_meanwhile_ms": percentiles(checks),
            "account_score_ms": round(server.api.get(_ACCOUNT).elapsed.total_seconds() * 1000),
        }


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else None
    for way, size in ((by_command, 16_000), (by_command, 160_000), (by_dashboard, 160_000)):
        print(json.dumps({"through": way.__name__} | measure(way, folder, size)), flush=True)
