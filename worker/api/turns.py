"""Paces the start of requests, so that publishing gets its share of the loop and of the interpreter.

A release takes dozens of turns of the loop. If every waiting client were served in each of them, it would be seconds
late. Its transactions also run on a thread, which crawls while the loop is never idle.
"""

import asyncio
from collections import deque

from worker.runtime.activity import Activity

REQUESTS_A_TURN = 16
PAUSE = 0.02  # seconds between two turns, while the publisher is at work


class Turns:
    def __init__(self) -> None:
        self.publisher = Activity()
        self._started = 0
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def take(self) -> None:
        """Returns at once if this turn has room, and otherwise in a later turn, in order of arrival."""
        if self._started < REQUESTS_A_TURN:
            self._count_start()
        else:
            self._waiting.append(turn := asyncio.get_running_loop().create_future())
            await turn

    def _count_start(self) -> None:
        if not self._started:
            asyncio.get_running_loop().call_soon(self._end_turn)
        self._started += 1

    def _end_turn(self) -> None:
        # The pause also bridges the gaps between the steps of one release.
        if self.publisher.within(PAUSE):
            asyncio.get_running_loop().call_later(PAUSE, self._next_turn)
        else:
            self._next_turn()

    def _next_turn(self) -> None:
        self._started = 0
        while self._waiting and self._started < REQUESTS_A_TURN:
            if not (turn := self._waiting.popleft()).cancelled():
                turn.set_result(None)
                self._count_start()
