"""Validates a record or a document, and returns the verdict: its problems, its public form and its answers."""

import hashlib
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from worker import __version__
from worker.ipuz import Problem, PublicOptions, validate, with_positions
from worker.puzzles.clue_ids import follow_clue_ids
from worker.puzzles.clue_memory import NOTHING_PUBLISHED, StoredClues
from worker.puzzles.record import read_record
from worker.puzzles.sealing import KeyRing
from worker.puzzles.times import day_of


@dataclass(frozen=True)
class Rules:
    """All that a verdict depends on besides the puzzle itself."""

    zone: ZoneInfo
    options: PublicOptions = field(default_factory=PublicOptions)
    sealing_required: bool = False
    keys: KeyRing = field(default_factory=KeyRing)

    @cached_property
    def fingerprint(self) -> str:
        """Identifies these rules. A stored revision with another fingerprint is validated again."""
        extensions = sorted(self.options.keep_extensions)
        facts = (__version__, self.zone.key, self.options.keep_explanations, extensions, self.sealing_required)
        return digest(repr(facts))


@dataclass(frozen=True, slots=True)
class Content:
    public_form: str
    answer_key: str = field(repr=False)
    clue_memory: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Verdict:
    publish_at: datetime | None
    problems: tuple[Problem, ...]
    content: Content | None  # may stand beside errors that leave the puzzle playable
    kid: str | None = None
    # These are given for a document with errors too, if they can be read.
    kind: str | None = None
    title: str | None = None

    @property
    def valid(self) -> bool:
        return self.content is not None and all(problem.severity != "error" for problem in self.problems)


def digest(text: str | bytes) -> str:
    return hashlib.sha256(text.encode() if isinstance(text, str) else text).hexdigest()[:32]


def validate_record(
    raw: bytes,
    author: str,
    first_seen: datetime,
    published: StoredClues,
    rules: Rules,
    default_publish_at: datetime | None = None,
) -> Verdict:
    record = read_record(raw, author, first_seen, rules.keys, default_publish_at)
    if record.text is None:
        return Verdict(record.publish_at, record.problems, None)
    problems = record.problems if record.kid else (*record.problems, _unsealed(rules))
    document = validate_document(record.text, record.publish_at, rules, published)
    return replace(document, problems=problems + document.problems, kid=record.kid)


def validate_document(
    text: str, publish_at: datetime | None, rules: Rules, published: StoredClues = NOTHING_PUBLISHED
) -> Verdict:
    report = validate(text, rules.options)
    puzzle = report.playable
    if puzzle is None:
        return Verdict(publish_at, report.problems, None, kind=report.kind, title=report.title)
    puzzle, clue_memory, moved_ids = follow_clue_ids(published, puzzle)
    public_form = puzzle.public_form(day_of(publish_at, rules.zone) if publish_at else None)
    content = Content(public_form, puzzle.key.dumps(), clue_memory)
    problems = (*report.problems, *with_positions(text, moved_ids))
    return Verdict(publish_at, problems, content, kind=puzzle.kind, title=puzzle.title)


def _unsealed(rules: Rules) -> Problem:
    message = "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."
    return Problem("error" if rules.sealing_required else "warning", "record-unsealed", "/ipuz", message)
