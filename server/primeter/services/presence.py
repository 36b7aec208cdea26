"""Whether a server is running on this data directory. A lock tells, since the port could be anyone's."""

from filelock import BaseFileLock, FileLock, Timeout

from primeter.runtime.settings import Settings


def claim(settings: Settings) -> BaseFileLock | None:
    """Held until it is released or the process ends. None if another server holds it."""
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(settings.home / "server.lock", timeout=0.2)
    try:
        lock.acquire()
    except Timeout:
        return None
    return lock


def is_serving(settings: Settings) -> bool:
    if not settings.home.is_dir():
        return False
    if lock := claim(settings):
        lock.release()
    return lock is None
