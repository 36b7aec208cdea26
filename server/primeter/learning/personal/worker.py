"""The process that trains and then exits, taking torch with it. Examples reach it through a pipe, never a file."""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from typing import IO, Any, cast

from primeter.domain.errors import PrimeterError
from primeter.learning.personal.schedule import Job, Step

Train = Callable[[Job], Step]

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
_NICENESS = 10


@contextmanager
def in_worker() -> Iterator[Train]:
    """Yields once the worker is ready, so that one that cannot start costs no example its budget."""
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | _ONE_THREAD) as process:
        jobs, answers = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)

        def exchange(job: Job | None) -> Any:
            try:
                _send(job, jobs)
                return pickle.load(answers)
            except (EOFError, OSError, pickle.UnpicklingError) as error:
                with suppress(OSError):  # or leaving would try to send the rest again
                    jobs.close()
                raise PrimeterError("The learner stopped early: it tries again after your next decision.") from error

        exchange(None)
        yield exchange


def _send(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def main() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    # Starting is nearly all of an update's time. Opacus's engine is not used, and would load SciPy for a second.
    gc.disable()
    sys.modules["opacus.privacy_engine"] = cast(Any, SimpleNamespace(PrivacyEngine=None))
    from primeter.learning.personal.training import train

    gc.freeze()
    gc.enable()
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            job = pickle.load(sys.stdin.buffer)
            _send(job and train(job), answers)
    os._exit(0)  # unloading torch in good order takes half a second


if __name__ == "__main__":
    main()
