"""Failures that the person can mend."""


class PrimeterError(Exception):
    """The message is shown as it is: one sentence with the cause and the remedy."""


class NotFoundError(PrimeterError):
    """No such account, item or client."""


class LockedError(PrimeterError):
    """The store needs its passphrase, or does not exist yet."""


class UnreadableError(PrimeterError):
    """A response or file is not in any format that its source knows."""


class WrongKeyError(PrimeterError):
    """A passphrase, pairing code or link that does not match."""
