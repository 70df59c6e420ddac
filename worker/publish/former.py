"""A place that was once an output. It keeps its puzzles, and gets only removals."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from worker.network.client import Client, RequestOptions
from worker.network.rationing import Purpose, Urgency
from worker.publish.delivery import WriteResult
from worker.publish.directory import Directory, ids_in
from worker.publish.pds import says_absent
from worker.puzzles.publication import PUBLICATIONS
from worker.runtime.batching import in_chunks
from worker.runtime.clock import after
from worker.runtime.errors import RemoteError, Throttled
from worker.state.deliveries import remove_denied_from_former, remove_from_former
from worker.state.transitions import Transitions
from worker.store.database import Database
from worker.store.deliveries import Write
from worker.store.outputs import Place, former_places
from worker.store.puzzles import live_ids

_LOOKED_AT_EVERY = 3600
_LOOKING_BACK = RequestOptions(purpose=Purpose(Urgency.RECONCILE), max_bytes=2_500_000, trusted=True)


class FormerOutput:
    def __init__(
        self,
        place: Place,
        *,
        database: Database,
        transitions: Transitions,
        client: Client,
        current_folder: Path | None,
        open_directory: Callable[[Path], Directory],
    ) -> None:
        self.name = place.former_name
        self._place = place
        self._database = database
        self._transitions = transitions
        self._client = client
        self._current_folder = current_folder
        self._open_directory = open_directory

    async def write(self, writes: Sequence[Write]) -> list[WriteResult]:
        if not await self._is_former():
            return [WriteResult(write) for write in writes]
        if self._place.kind == "directory":
            return await self._open_directory(Path(self._place.address)).write(writes)
        return [await self._look_at_repo(writes[0])]

    async def audit(self) -> None:
        """Queues the removal of each file that is down. The folder may have been away when it was taken down."""
        if self._place.kind == "directory" and await self._is_former():
            with suppress(OSError):
                there = await asyncio.to_thread(ids_in, folder := Path(self._place.address))
                has_unknown = False
                for ids in in_chunks(list(there.difference(await self._database.read(live_ids))), 100):
                    stored = await self._transitions.apply(ids, partial(remove_from_former, output=self.name))
                    has_unknown |= stored < len(ids)
                # A denied author's records are never fetched, so after a lost database only the listings name them.
                if has_unknown:
                    async for copies in self._open_directory(folder).copies():
                        removing = partial(remove_denied_from_former, output=self.name, copies=copies)
                        await self._transitions.apply((), removing)

    async def _is_former(self) -> bool:
        """It is not if it has been forgotten, or has turned out to be today's output under another name."""
        if self._place.kind == "directory" and self._current_folder:
            with suppress(OSError):
                if await asyncio.to_thread(self._current_folder.samefile, self._place.address):
                    return False
        return any(used.place.former_name == self.name for used in await self._database.read(former_places))

    async def _look_at_repo(self, write: Write) -> WriteResult:
        """The worker has no login for the account, so it can only see whether the record is still there."""
        place, found = self._place, "still has it"
        params = {"repo": place.did, "collection": PUBLICATIONS, "rkey": write.puzzle_id}
        try:
            await self._client.query(place.address, "com.atproto.repo.getRecord", params, _LOOKING_BACK)
        except RemoteError as error:
            if says_absent(error):
                return WriteResult(write)
            found = f"may still have it ({error})"
        message = (
            f"the site's former repo {found}, and is out of reach; "
            f"delete at://{place.did}/{PUBLICATIONS}/{write.puzzle_id} as that account and run `retry URI`, "
            f"or run `forget {self.name}` if the account is gone for good"
        )
        return WriteResult(write, Throttled(message, after(_LOOKED_AT_EVERY)))
