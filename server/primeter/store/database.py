"""Connections to the SQLCipher file, and its migrations."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson
import sqlcipher3
from sqlalchemy import Connection, QueuePool, create_engine, exc
from sqlmodel import Session

from primeter.domain.errors import PrimeterError, WrongKeyError

MIGRATIONS = Path(__file__).with_name("migrations")
_BUSY_SECONDS = 60
_PRAGMAS = ("foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY", "cache_size = -32000")


class Database:
    def __init__(self, path: Path, key: bytes) -> None:
        """`key` is SQLCipher's raw form: 32 bytes of key, then 16 of salt."""

        def connect() -> Any:
            connection = sqlcipher3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
            connection.execute("PRAGMA cipher_log_level = NONE")
            connection.execute(f"PRAGMA key = \"x'{key.hex()}'\"")
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            return connection

        self._path = path
        self._engine = create_engine(
            "sqlite://",
            module=sqlcipher3.dbapi2,
            creator=connect,
            poolclass=QueuePool,
            pool_use_lifo=True,
            max_overflow=-1,
            hide_parameters=True,  # or an error message would carry post text into the log
            json_serializer=lambda value: orjson.dumps(value).decode(),
            json_deserializer=orjson.loads,
        )
        try:
            self._run("PRAGMA journal_mode = WAL")
        except exc.DatabaseError as error:
            self.close()
            raise WrongKeyError("That passphrase does not open the store: check it and try again.") from error
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with self._transaction("BEGIN") as connection, Session(connection) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        # A deferred transaction that turns into a write fails at once when another process is writing.
        with self._transaction("BEGIN IMMEDIATE") as connection, Session(connection) as session:
            yield session
            session.flush()

    def scrub(self) -> None:
        """Deleted rows are overwritten in the file, but old copies of their pages stay in the log until now."""
        self._run("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except exc.OperationalError as error:
            raise PrimeterError(
                f"The store in {self._path.parent} failed ({error.orig}): free some disk space or retry."
            ) from error

    def _run(self, statement: str) -> None:
        with self._engine.connect() as connection:
            connection.exec_driver_sql(statement)

    def _migrate(self) -> None:
        known = sorted(script.name.partition("_")[0] for script in MIGRATIONS.glob("versions/[0-9]*.py"))
        with self._transaction("BEGIN") as connection:
            started = connection.exec_driver_sql("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").first()
            current = started and connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if current == known[-1]:
            return
        if current and current not in known:
            raise PrimeterError("A newer Primeter wrote this store: upgrade Primeter to open it.")
        # Importing Alembic costs a tenth of a second, which a current store need not pay.
        from alembic import command
        from alembic.config import Config

        with self._transaction("BEGIN IMMEDIATE") as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "primeter.store:migrations")
            command.upgrade(config, "head")
