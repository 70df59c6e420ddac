"""The worker's own errors. Their messages hold no answer and no secret, so they may be shown and logged.

WorkerError
├── SetupError              the operator must change something; starting again will not help
├── StoreError              the database cannot be used now
│   ├── StoreClosed
│   └── StoreDamaged
├── StoreBug                a transaction failed although the database works
├── DatabaseGone            the SQLite file was deleted or replaced under the worker
├── DiskError               the directory output cannot be written
├── Deposed                 this worker no longer leads
└── RemoteError             another host did not give what was asked
    ├── Unreachable         no connection, a TLS failure or a timeout
    │   └── Unresolved      the lookup of a DID failed
    │       └── UnknownDid
    ├── Throttled           the request must wait until a known time
    │   ├── RateLimited     the host answered 429
    │   ├── BudgetSpent     the worker is keeping to the host's limit
    │   ├── HostBusy        the host has not answered earlier requests yet
    │   └── OverQuota       the author is at one of the site's quotas
    ├── Refused             the host answered with an error status
    │   └── RecordNotFound
    ├── BadReply
    │   ├── TooLarge
    │   └── BadProof
    │       ├── BadSignature
    │       ├── IncompleteProof
    │       └── OlderProof
    ├── AccountInactive
    ├── Unverified
    ├── RelayFailed
    ├── RecordHidden
    └── LoginRefused
        └── WrongLogin

Each stage decides which of the remote errors it tries again.
"""

from datetime import datetime

from worker.puzzles.authors import Account
from worker.puzzles.times import Moment


class WorkerError(Exception):
    pass


class SetupError(WorkerError):
    pass


class StoreError(WorkerError):
    pass


class StoreClosed(StoreError):
    def __init__(self) -> None:
        super().__init__("the database is closed")


class StoreDamaged(StoreError):
    pass


class StoreBug(WorkerError):
    pass


class DatabaseGone(WorkerError):
    pass


class DiskError(WorkerError):
    pass


class Deposed(WorkerError):
    pass


class RemoteError(WorkerError):
    def __init__(self, cause: str, advice: str | None = None) -> None:
        """`advice` says what the operator should check, where the fault may be theirs."""
        super().__init__(f"{cause}; {advice}" if advice else cause)
        self.cause = cause
        self.advice = advice


class Unreachable(RemoteError):
    pass


class Unresolved(Unreachable):
    def __init__(self, error: RemoteError) -> None:
        super().__init__(f"the DID cannot be resolved: {error.cause}", error.advice)


class UnknownDid(Unresolved):
    """The DID's directory or host has no document for it."""


class Throttled(RemoteError):
    def __init__(self, message: str, until: datetime) -> None:
        super().__init__(message)
        self.until = until


class RateLimited(Throttled):
    pass


class BudgetSpent(Throttled):
    pass


class HostBusy(Throttled):
    pass


class OverQuota(Throttled):
    pass


class Refused(RemoteError):
    def __init__(self, host: str, status: int, name: str, body: bytes = b"", retry_at: datetime | None = None) -> None:
        super().__init__(f"{host} answered {status} {name}".rstrip())
        self.host = host
        self.status = status
        self.name = name
        self.body = body  # never shown, because it may echo a record
        self.retry_at = retry_at  # from `Retry-After`


class RecordNotFound(Refused):
    """The PDS that the author's freshly resolved DID names says, without a proof, that it has no such record."""

    def __init__(self, refusal: Refused, asked: Moment) -> None:
        super().__init__(refusal.host, refusal.status, refusal.name)
        self.asked = asked


class RecordHidden(RemoteError):
    """The site's PDS takes a record, but does not show it."""


class BadReply(RemoteError):
    pass


class TooLarge(BadReply):
    pass


class BadProof(BadReply):
    pass


class BadSignature(BadProof):
    pass


class IncompleteProof(BadProof):
    pass


class OlderProof(BadProof):
    def __init__(self) -> None:
        super().__init__("the PDS serves an older state of the repo than was announced or proved before")


class AccountInactive(RemoteError):
    """The author's DID is tombstoned, or the PDS that it names when freshly resolved reports the account inactive."""

    def __init__(self, account: Account, asked: Moment) -> None:
        super().__init__(f"the account is {account.value}")
        self.account = account
        self.asked = asked


class Unverified(RemoteError):
    """A PDS says that an account or record is gone, but the DID cannot be resolved to check that it still names it."""


class RelayFailed(RemoteError):
    """The relay cannot be asked about an account. That says nothing of the author's PDS."""


class LoginRefused(RemoteError):
    def __init__(self, cause: str, until: datetime, advice: str | None = None) -> None:
        super().__init__(cause, advice)
        self.until = until  # no login is tried before this


class WrongLogin(LoginRefused):
    """The identifier or the password is at fault."""


def describe(error: BaseException) -> str:
    """Returns text that is safe to log. A library's message may quote the data that it failed on, so it is left out."""
    if isinstance(error, WorkerError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return type(error).__name__
