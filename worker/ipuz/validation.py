"""Validates a document's text, giving its problems and, if it is valid, its puzzle."""

import datetime
import json
from dataclasses import dataclass

from worker.ipuz.fields import Context
from worker.ipuz.kinds.registry import find_kind
from worker.ipuz.limits import MAX_PUBLIC_BYTES
from worker.ipuz.markup import INLINE_TAGS, Sanitiser
from worker.ipuz.positions import JsonText
from worker.ipuz.problems import Problem, Problems
from worker.ipuz.puzzle import PublicOptions, ValidPuzzle
from worker.ipuz.reading import TOO_LARGE, JsonObject, is_too_large, read_document

_DEFAULT_OPTIONS = PublicOptions()


@dataclass(frozen=True, slots=True)
class Report:
    problems: tuple[Problem, ...]
    kind: str | None = None
    # What a solver could play. It is there beside an error that only spoils the puzzle.
    playable: ValidPuzzle | None = None
    # Sanitised HTML. Like the kind, it is given for a document with errors too, if it can be read.
    title: str | None = None

    @property
    def valid(self) -> bool:
        return self.puzzle is not None

    @property
    def puzzle(self) -> ValidPuzzle | None:
        return None if any(problem.severity == "error" for problem in self.problems) else self.playable


def validate(text: str, options: PublicOptions = _DEFAULT_OPTIONS) -> Report:
    """Reports every problem of a document in one pass. No text makes it raise."""
    if is_too_large(text):
        return Report((Problem("error", "document-too-large", "", TOO_LARGE),))
    source, problems = JsonText(text), Problems()
    document = read_document(source, problems)
    kind = None if document is None else find_kind(document, problems)
    if document is None or kind is None:
        return Report(problems.located_in(source), title=_title_of(document or {}, INLINE_TAGS))
    sanitiser = Sanitiser(kind.tags, problems)
    puzzle = kind.read(Context(document, kind.name, kind.strict, kind.fold, options, problems, sanitiser))
    if puzzle is not None and not problems.has_errors:
        _check_public_size(puzzle, problems)
    if puzzle is None or problems.has_errors:
        return Report(problems.located_in(source), kind.name, title=_title_of(document, kind.tags))
    return Report(problems.located_in(source), kind.name, puzzle, puzzle.title)


def _title_of(document: JsonObject, tags: frozenset[str]) -> str | None:
    title = document.get("title")
    return Sanitiser(tags, Problems()).clean(title, ()) or None if isinstance(title, str) else None


def _check_public_size(puzzle: ValidPuzzle, problems: Problems) -> None:
    # The record holds the public form as a string, so its quotes are escaped. Every date is equally long.
    size = len(json.dumps(puzzle.public_form(datetime.date.min), ensure_ascii=False).encode())
    if size > MAX_PUBLIC_BYTES:
        message = (
            f"The public record would take {size:,} bytes, over the limit of {MAX_PUBLIC_BYTES:,}. Shrink the puzzle."
        )
        problems.error("public-form-too-large", (), message)
