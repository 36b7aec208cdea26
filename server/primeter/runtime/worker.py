"""The process that fetches and converts one model and then exits, taking the heavy libraries with it.

It reads a `Job` from standard input and answers in JSON lines. It holds the lock itself, so one that outlives its
parent cannot get in the way of the next.
"""

import json
import pickle
import pkgutil
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from primeter.domain.errors import PrimeterError
from primeter.runtime import fetch, manifest
from primeter.runtime.catalogue import Model

_DOWNLOAD_SHARE = 0.8


class Job(NamedTuple):
    model: Model
    folder: Path
    source: Path | None


def install(job: Job, report: Callable[[float, str], None]) -> None:
    from filelock import FileLock

    model, cache = job.model, job.folder.parent
    report(0, "Waiting for any other set-up to finish.")
    with FileLock(cache / f"{model.name}.lock"):
        if manifest.is_intact(job.folder, thorough=True):
            return
        downloads, staging = cache / f"{model.name}.download", cache / f"{model.name}.partial"
        if job.source:
            files = fetch.from_folder(model, job.source)
        else:
            files = fetch.from_hub(model, downloads, lambda share: report(share * _DOWNLOAD_SHARE, "Downloading."))
        report(_DOWNLOAD_SHARE, "Converting.")
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        pkgutil.resolve_name(model.converter)(files, staging)
        manifest.write(staging)
        for stale in cache.glob(model.name + "-" + "[0-9a-f]" * len(model.key)):
            shutil.rmtree(stale)
        staging.rename(job.folder)
        shutil.rmtree(downloads, ignore_errors=True)


def main() -> None:
    job: Job = pickle.load(sys.stdin.buffer)
    answers, sys.stdout = sys.stdout, sys.stderr  # converters' libraries print

    def answer(**fields: object) -> None:
        print(json.dumps(fields), file=answers, flush=True)

    try:
        install(job, lambda progress, detail: answer(state="preparing", progress=round(progress, 2), detail=detail))
    except PrimeterError as error:
        answer(state="failed", progress=0, detail=str(error))
    except Exception as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else type(error).__name__
        detail = (
            f"The {job.model.name} model could not be prepared ({cause}): "
            f"make sure that {job.folder.parent} can be written to and has room, then run `primeter doctor --fix`."
        )
        answer(state="failed", progress=0, detail=detail)


if __name__ == "__main__":
    main()
