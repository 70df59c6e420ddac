"""Limits how many requests start in each turn of the event loop.

A release takes dozens of turns. If every waiting client were served in each of them, it would be seconds late.
"""

import asyncio
from collections import deque

REQUESTS_A_TURN = 16


class Turns:
    def __init__(self) -> None:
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
            asyncio.get_running_loop().call_soon(self._next_turn)
        self._started += 1

    def _next_turn(self) -> None:
        self._started = 0
        while self._waiting and self._started < REQUESTS_A_TURN:
            if not (turn := self._waiting.popleft()).cancelled():
                turn.set_result(None)
                self._count_start()
