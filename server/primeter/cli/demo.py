"""`primeter demo`."""


def demo() -> None:
    raise NotImplementedError
