"""Creating, unlocking and destroying the store."""

import threading
from enum import StrEnum
from typing import TYPE_CHECKING

from filelock import FileLock

from primeter.domain.errors import LockedError, PrimeterError, WrongKeyError
from primeter.runtime.settings import Settings
from primeter.store import keys

if TYPE_CHECKING:
    from primeter.store.database import Database


class StoreState(StrEnum):
    ABSENT = "absent"
    LOCKED = "locked"
    OPEN = "open"


class Vault:
    """Imports the database libraries only when there is a store, so a check without one starts fast."""

    def __init__(self, settings: Settings) -> None:
        self.home = settings.home
        self._path = settings.home / "store.db"
        self._passphrase = settings.passphrase.get_secret_value() if settings.passphrase else None
        self._lock = threading.RLock()
        self._open: tuple[Database, int] | None = None
        self._renews = False

    @property
    def state(self) -> StoreState:
        with self._lock:
            try:
                inode = self._path.stat().st_ino
            except FileNotFoundError:
                inode = None
            if self._open and self._open[1] != inode:  # another process erased it
                self.close()
                if self._renews:
                    return self.open(create=True)
            return StoreState.OPEN if self._open else StoreState.ABSENT if inode is None else StoreState.LOCKED

    @property
    def database(self) -> "Database":
        with self._lock:
            state = self.state
            if self._open:
                return self._open[0]
        step = "choose a passphrase" if state is StoreState.ABSENT else "enter your passphrase"
        raise LockedError(f"The store is not open: {step} on Primeter's page.")

    def open(self, passphrase: str | None = None, *, create: bool) -> StoreState:
        """Opens it with the given passphrase, the environment's or the keyring. It never prompts."""
        with self._lock:
            self._renews |= create  # a server carries on with an empty store after `forget --all`
            if self.state is StoreState.OPEN or (self.state is StoreState.ABSENT and not create):
                return self.state
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.home / "store.lock"):
                find = self._unlock if self._path.exists() else self._create
                if key := find(passphrase or self._passphrase):
                    from primeter.store.database import Database

                    self._open = Database(self._path, key), self._path.stat().st_ino
            return self.state

    def open_typed(self, passphrase: str) -> None:
        """Creates or unlocks it with a passphrase that the person has just typed."""
        if self.state is StoreState.ABSENT and len(passphrase) < keys.MIN_PASSPHRASE:
            raise PrimeterError(f"That passphrase is too short: use at least {keys.MIN_PASSPHRASE} characters.")
        if self.open(passphrase, create=True) is not StoreState.OPEN:
            raise WrongKeyError("The passphrase is empty: type the one that you chose.")

    def close(self) -> None:
        with self._lock:
            if self._open:
                self._open[0].close()
                self._open = None

    def destroy(self) -> None:
        """Needs no key, so that it also helps someone who forgot theirs."""
        self.close()
        if self._path.exists() and not keys.needs_passphrase(salt := self._salt()):
            keys.drop_from_keyring(salt)
        for file in self.home.glob("store.db*"):
            file.unlink()

    def _unlock(self, passphrase: str | None) -> bytes | None:
        salt = self._salt()
        if keys.needs_passphrase(salt):
            return keys.from_passphrase(passphrase, salt) if passphrase else None
        if key := keys.from_keyring(salt):
            return key
        raise PrimeterError(
            "The store's key is in the system keyring, which did not give it: unlock the keyring and retry."
        )

    def _create(self, passphrase: str | None) -> bytes | None:
        from primeter.store.database import Database

        key = keys.new_from_passphrase(passphrase) if passphrase else keys.new_in_keyring()
        if key:
            # Built aside, so that a kill cannot leave a file without its salt or a stale log beside a new store.
            for leftover in self.home.glob("store.db*"):
                leftover.unlink()
            draft = self._path.with_suffix(".db.new")
            draft.touch(mode=0o600)
            Database(draft, key).close()
            draft.rename(self._path)
        return key

    def _salt(self) -> bytes:
        with self._path.open("rb") as file:
            return file.read(keys.SALT_BYTES)
