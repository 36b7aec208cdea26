"""Domain records that hold bytes, as JSON text."""

from typing import Any, Generic, TypeVar

from pydantic import ConfigDict, TypeAdapter

T = TypeVar("T")


class Record(Generic[T]):
    def __init__(self, kind: type[T]) -> None:
        # A dataclass takes its configuration only from what contains it.
        optional: Any = kind | None
        self._adapter: TypeAdapter[T] = TypeAdapter(
            optional, config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
        )

    def dump(self, value: T) -> str:
        return self._adapter.dump_json(value, exclude_defaults=True).decode()

    def load(self, stored: str) -> T:
        return self._adapter.validate_json(stored)
