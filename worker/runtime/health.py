"""The state of each part of the running worker, for `/readyz` and `status`."""

from dataclasses import dataclass
from typing import Literal

Condition = Literal["ok", "starting", "standby", "warning", "failing"]


@dataclass(frozen=True, slots=True)
class Part:
    state: Condition
    detail: str | None = None


class Health:
    def __init__(self) -> None:
        self._parts: dict[str, Part] = {}

    def report(self, part: str, state: Condition, detail: str | None = None) -> bool:
        """Sets a part's state. Returns whether it changed, so that a lasting fault is logged once."""
        before = self._parts.get(part)
        self._parts[part] = Part(state, detail)
        return before is None or before.state != state

    def state_of(self, part: str) -> Condition | None:
        return self._parts[part].state if part in self._parts else None

    def keep_only(self, *parts: str) -> None:
        self._parts = {name: part for name, part in self._parts.items() if name in parts}

    @property
    def ready(self) -> bool:
        return all(part.state != "failing" for part in self._parts.values())

    def to_json(self) -> dict[str, dict[str, str]]:
        return {
            name: {"state": part.state} | ({"detail": part.detail} if part.detail else {})
            for name, part in self._parts.items()
        }
