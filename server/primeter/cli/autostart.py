"""`primeter autostart`."""


def autostart() -> None:
    raise NotImplementedError
