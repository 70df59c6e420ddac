"""A valid puzzle, whatever its kind."""

import contextlib
import datetime
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, Self

from worker.ipuz.answer_key import AnswerKey
from worker.ipuz.preview import Preview

CLUE_ID = "us.puzzling:id"
_DATE = re.compile(r"(\d\d?)/(\d\d?)/(\d{4})", re.ASCII)


@dataclass(frozen=True, slots=True)
class PublicOptions:
    keep_explanations: bool = False
    keep_extensions: frozenset[str] = frozenset()


class IdSource(Enum):
    AUTHOR = auto()
    # The answer's place in a list, as in `answer:2`.
    PLACE = auto()
    # The worker, which is free to choose another.
    WORKER = auto()


@dataclass(frozen=True, slots=True)
class TrackedClue:
    """Where a clue's id comes from. The id must keep its meaning from one edit to the next."""

    id: str
    path: str
    source: IdSource


@dataclass(frozen=True, slots=True)
class ValidPuzzle:
    kind: str
    public_fields: Mapping[str, Any] = field(repr=False)
    key: AnswerKey = field(repr=False)
    # A function, because only the commands need it.
    preview: Callable[[], Preview] = field(repr=False, compare=False)
    tracked_clues: tuple[TrackedClue, ...] = field(default=(), repr=False)

    @property
    def title(self) -> str | None:
        return self.public_fields.get("title")

    @property
    def intro(self) -> str | None:
        return self.public_fields.get("intro")

    @property
    def written_date(self) -> datetime.date | None:
        """The document's own `date`, if it is a real one."""
        if match := _DATE.fullmatch(self.public_fields.get("date", "")):
            month, day, year = map(int, match.groups())
            with contextlib.suppress(ValueError):
                return datetime.date(year, month, day)
        return None

    def with_ids(self, ids: Mapping[str, str]) -> Self:
        """Returns the puzzle with other ids in its public form and its key. `ids` gives them by the present ones."""
        if not ids:
            return self
        lists = {
            name: [clue | {CLUE_ID: ids.get(clue[CLUE_ID], clue[CLUE_ID])} for clue in clues]
            for name, clues in self.public_fields["clues"].items()
        }
        keys = tuple(clue._replace(id=ids.get(clue.id, clue.id)) for clue in self.key.clues)
        return replace(self, public_fields={**self.public_fields, "clues": lists}, key=replace(self.key, clues=keys))

    def public_form(self, day: datetime.date | None) -> str:
        fields = dict(self.public_fields)
        if day is None:
            fields.pop("date", None)
        else:
            fields["date"] = f"{day.month:02}/{day.day:02}/{day.year:04}"
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
