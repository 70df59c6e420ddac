"""The command that turns spreadsheets and .puz files into ipuz. It needs no settings, database or network."""

import os
import re
import stat
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from worker.cli.asking import YesFlag, confirm
from worker.cli.offline import show_report
from worker.cli.terminal import BAD_USAGE, FAILED, complain, fail, note, say
from worker.importing.formats import IMPORTED, MAX_FILE_BYTES, NOT_READ, CannotImport
from worker.ipuz import MAX_DOCUMENT_BYTES, Problem, validate
from worker.runtime.files import is_there, write_whole

if TYPE_CHECKING:
    from worker.importing.document import Imported, Options

_CLUE_PATH = re.compile(r"/clues/Clues/([0-9]+)")


def import_(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Each is .csv, .tsv, .xlsx or .puz.", readable=False),
    ],
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The title. Later imports keep it.")] = None,
    author: Annotated[str | None, typer.Option(metavar="TEXT", help="The byline. Later imports keep it.")] = None,
    intro: Annotated[str | None, typer.Option(metavar="TEXT", help="Instructions. Later imports keep them.")] = None,
    enumerations: Annotated[
        bool | None,
        typer.Option(
            "--enumerations/--no-enumerations",
            help="Whether a list shows its answers' lengths, as it does at first. Later imports keep the choice.",
        ),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The encoding of text that is not UTF-8, such as windows-1252.")
    ] = None,
    yes: YesFlag = False,
) -> None:
    """Turn spreadsheets into lists, and .puz files into crosswords.

    Each puzzle is written beside its file, as ipuz, and is checked. Importing again updates it, and keeps its clue ids.

    A sheet needs a header row that names the columns clue and answer. It may also have alternates (parted by |), \
explanation, label, enumeration, id and us.puzzling:match.
    """
    from worker.importing.document import Options

    _check_encoding(encoding)
    _check_targets(files)
    texts = {"title": title, "author": author, "intro": intro}
    options = Options(_given(texts), enumerations, encoding)
    converted = {}
    for file in files:
        try:
            converted[file] = _convert(file, options)
        except CannotImport as error:
            complain(f"{file}: {error}")
    confirm([f"{_target(file)} {each.risk}" for file, each in converted.items() if each.risk], yes=yes)
    valid = [_write(file, imported) for file, imported in converted.items()]
    if sum(valid) < len(set(files)):
        raise typer.Exit(FAILED)


def _target(file: Path) -> Path:
    return file.parent / f"{file.stem}.ipuz"


def _given(texts: dict[str, str | None]) -> dict[str, str]:
    given = {name: text for name, text in texts.items() if text is not None}
    for name, text in given.items():
        try:
            text.encode()
        except UnicodeEncodeError:
            fail(f"--{name} is not {sys.getfilesystemencoding()} text; type it again", BAD_USAGE)
    return given


def _check_encoding(encoding: str | None) -> None:
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        fail(f"--encoding {encoding} is not a known encoding; name one like windows-1252 or utf-16", BAD_USAGE)


def _check_targets(files: list[Path]) -> None:
    sources: dict[str, Path] = {}
    for file in filter(_is_importable, files):
        # On macOS, names that differ only in case are one file.
        if (other := sources.setdefault(os.path.realpath(_target(file)).casefold(), file)) != file:
            fail(f"{other} and {file} would both be written to {_target(file)}; import one, or rename one", BAD_USAGE)


def _is_importable(file: Path) -> bool:
    # Excel gives its tab-delimited files the ending .txt.
    return file.suffix.lower() in (*IMPORTED, ".txt")


def _convert(file: Path, options: "Options") -> "Imported":
    from worker.importing.document import convert

    suffix, target = file.suffix.lower(), _target(file)
    if not _is_importable(file):
        raise CannotImport(NOT_READ.get(suffix, f"Only files that end in one of {', '.join(IMPORTED)} are imported."))
    data = _read(file, MAX_FILE_BYTES)
    if len(data) > MAX_FILE_BYTES:
        raise CannotImport(f"The file is over the limit of {MAX_FILE_BYTES:,} bytes. Save the puzzle by itself.")
    if not data:
        raise CannotImport("The file is empty. Save it again.")
    earlier = None
    if is_there(target):
        earlier = ""
        with suppress(UnicodeDecodeError):
            earlier = _read(target, MAX_DOCUMENT_BYTES).decode()
    return convert(data, suffix, options, earlier)


def _read(file: Path, limit: int) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        raise CannotImport(f"{file.name} cannot be read: {error.strerror}. Check its path and permissions.") from None


def _write(file: Path, imported: "Imported") -> bool:
    """Writes a puzzle and shows what `check` says of it. Returns whether it is there and valid."""
    target = _target(file)
    try:
        # The file holds answers, so a new one is private.
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else 0o600
        write_whole(Path(os.path.realpath(target)), imported.text, mode=mode)
    except OSError as error:
        complain(f"{file}: {target} cannot be written: {error.strerror}. Move the file to a folder of your own.")
        return False
    for text in imported.notes:
        note(f"{file}: {text}")
    say(f"Wrote {target}")
    report = validate(imported.text)
    problems = tuple(_with_row(problem, file, imported.rows) for problem in report.problems)
    show_report(target, imported.text, replace(report, problems=problems))
    return report.valid


def _with_row(problem: Problem, file: Path, rows: list[int]) -> Problem:
    if not (clue := _CLUE_PATH.match(problem.path)):
        return problem
    index = int(clue[1])
    return replace(problem, message=f"Clue {index + 1} is row {rows[index]} of {file.name}. {problem.message}")
