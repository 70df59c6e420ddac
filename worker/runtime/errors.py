"""The worker's own errors. Their messages hold no answer and no secret, so they may be shown and logged.

WorkerError
├── SetupError        the operator must change something; starting again will not help
├── StoreError        the database cannot be used now
├── Deposed           this worker no longer leads
└── RemoteError       another host did not give what was asked
    ├── Throttled     …and will not before `until`
    ├── TooLarge
    ├── Refused       it answered with an error status
    └── BadProof
        └── BadSignature
"""

from datetime import datetime


class WorkerError(Exception):
    pass


class SetupError(WorkerError):
    pass


class StoreError(WorkerError):
    pass


class Deposed(WorkerError):
    pass


class RemoteError(WorkerError):
    pass


class Throttled(RemoteError):
    def __init__(self, message: str, until: datetime) -> None:
        super().__init__(message)
        self.until = until


class TooLarge(RemoteError):
    pass


class Refused(RemoteError):
    def __init__(self, host: str, status: int, name: str) -> None:
        super().__init__(f"{host} answered {status} {name}".rstrip())
        self.status = status
        self.name = name


class BadProof(RemoteError):
    pass


class BadSignature(BadProof):
    pass


def describe(error: BaseException) -> str:
    """A library's message may quote the data that it choked on, so only its type is told."""
    if isinstance(error, WorkerError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return type(error).__name__
