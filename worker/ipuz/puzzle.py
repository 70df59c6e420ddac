"""A valid puzzle, whatever its kind."""

import contextlib
import datetime
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from worker.ipuz.answer_key import AnswerKey
from worker.ipuz.preview import Preview

_DATE = re.compile(r"(\d\d?)/(\d\d?)/(\d{4})", re.ASCII)


@dataclass(frozen=True, slots=True)
class PublicOptions:
    keep_explanations: bool = False
    keep_extensions: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class TrackedClue:
    """A clue whose id must keep its meaning from one edit to the next."""

    id: str
    text: str
    answer: str = field(repr=False)
    path: str
    # Whether the id comes from the answer's place in a list, so that the author cannot choose it.
    is_numbered: bool = False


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

    def public_form(self, day: datetime.date | None) -> str:
        fields = dict(self.public_fields)
        if day is None:
            fields.pop("date", None)
        else:
            fields["date"] = f"{day.month:02}/{day.day:02}/{day.year:04}"
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
