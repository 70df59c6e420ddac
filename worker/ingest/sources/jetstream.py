"""Jetstream's `/subscribe`: JSON events, filtered by the server. The records in them are unsigned, and unused."""

import json
from datetime import UTC, datetime, timedelta

from picows import WSMsgType

from worker.ingest.sources.reader import Reader

# The cursor is a time on the server's clock, and servers behind one name differ a little.
_REWIND_MICROSECONDS = 5_000_000
_LAST_MICROSECOND = 10**17


class Jetstream(Reader):
    message_type = WSMsgType.TEXT

    @staticmethod
    def address(url: str, collection: str, cursor: int | None) -> str:
        resume = "" if cursor is None else f"&cursor={max(cursor - _REWIND_MICROSECONDS, 0)}"
        return f"{url.rstrip('/').removesuffix('/subscribe')}/subscribe?wantedCollections={collection}{resume}"

    def read(self, message: bytes) -> None:
        event = json.loads(message)
        time = event["time_us"]
        if type(time) is not int or not 0 <= time < _LAST_MICROSECOND:
            raise ValueError("not a time")
        match event["kind"]:
            case "commit":
                commit = event["commit"]
                if commit["collection"] == self._collection:
                    self._buffer.record_changed(event["did"], commit["rkey"], commit.get("rev"))
            case "account":
                self._buffer.account_changed(event["did"])
            case "identity":
                self._buffer.identity_changed(event["did"])
            case _:
                self._skip("unknown-type")
        self._buffer.cursor = self._stamp = time

    def sent_at(self) -> datetime | None:
        return None if self._stamp is None else datetime.fromtimestamp(0, UTC) + timedelta(microseconds=self._stamp)
