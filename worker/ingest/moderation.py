"""Asks the relay whether it has taken an account down."""

from http import HTTPStatus

from worker.network.client import Client, RequestOptions, host_of
from worker.network.rationing import Purpose, Urgency
from worker.network.repos import repo_status
from worker.runtime.errors import Refused, RelayFailed, RemoteError
from worker.state.accounts import Accounts
from worker.store.models import Author

_MODERATED = ("takendown", "suspended")


class RelayModeration:
    def __init__(self, client: Client, accounts: Accounts, relay: str | None) -> None:
        self._client, self._accounts, self._relay = client, accounts, relay

    async def check(
        self, did: str, stored: Author | None, pds_host: str | None, urgency: Urgency
    ) -> RemoteError | None:
        """Applies the status that the relay reports for an account. Returns the error if asking again soon may help."""
        was_down = bool(stored and stored.relay_takedown)
        # A site that follows its authors' own PDS has no relay to ask.
        if self._relay is None or host_of(self._relay) == pds_host:
            taken_down = False
        else:
            options = RequestOptions(purpose=Purpose(urgency, did), trusted=True)
            try:
                status = await repo_status(self._client, self._relay, did, options)
            except RemoteError as error:
                lasting = isinstance(error, Refused) and not _is_passing(error.status)
                return None if lasting else RelayFailed(f"the relay cannot be asked: {error}")
            taken_down = not status.active and (was_down or status.status in _MODERATED)
        if taken_down or was_down:
            await self._accounts.report_from_relay(did, taken_down=taken_down)
        return None


def _is_passing(status: int) -> bool:
    return status >= HTTPStatus.INTERNAL_SERVER_ERROR and status != HTTPStatus.NOT_IMPLEMENTED
