"""A run of the demo."""

from primeter.services.installation import Installation


class Visit:
    def __init__(self, installation: Installation, way_back: str | None) -> None: ...

    def prepare(self) -> None: ...

    def end(self) -> None: ...
