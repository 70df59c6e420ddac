"""The authors whose every event matters: those who are listed by DID, and those who have stored puzzles."""

from collections.abc import Iterable, KeysView
from dataclasses import dataclass

from worker.runtime.clock import uptime

# Frames are not verified, so a source could leave a change out of one. A repo is therefore listed at least daily.
_CHAIN_TRUSTED_SECONDS = 24 * 3600


@dataclass(slots=True)
class _Chain:
    """The source has shown every commit after `start`, up to `head`."""

    start: str
    head: str
    compared_at: float


class FollowedAuthors:
    def __init__(self) -> None:
        self._chains: dict[str, _Chain] = {}

    @property
    def dids(self) -> KeysView[str]:
        """A live view, which is quick enough to consult for every frame."""
        return self._chains.keys()

    def add(self, did: str, rev: str | None = None) -> None:
        self._chains.setdefault(did, _Chain(rev or "", rev or "", uptime()))

    def remove(self, dids: Iterable[str]) -> None:
        for did in dids:
            self._chains.pop(did, None)

    def heard_commit(self, did: str, since: str, rev: str) -> bool:
        """Takes note of a commit. Each names the one before it; returns False if that one was never heard of."""
        chain = self._chains[did]
        follows = since <= chain.head
        if rev > chain.head:
            chain.start, chain.head = chain.start if since == chain.head else rev, rev
        return follows

    def break_chain(self, did: str) -> None:
        """Takes note that the latest commit was not shown whole."""
        self._chains[did].start = self._chains[did].head

    def compared(self, did: str, rev: str | None) -> None:
        """Takes note that the author's repo has been listed at `rev`."""
        if (chain := self._chains.get(did)) and rev:
            chain.compared_at = uptime()
            if rev >= chain.head:
                chain.start = chain.head = rev

    def has_shown(self, did: str, since: str, rev: str) -> bool:
        """Says whether the source has shown every commit from `since` up to `rev`."""
        chain = self._chains.get(did)
        if chain is None or uptime() - chain.compared_at > _CHAIN_TRUSTED_SECONDS:
            return False
        return "" < chain.start <= since and chain.head == rev
