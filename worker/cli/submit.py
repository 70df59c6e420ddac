"""`submit`: from a file to a sealed record in the author's repo."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from worker.cli.offline import print_problems, read_text
from worker.cli.operating import complete
from worker.cli.terminal import BAD_USAGE, FAILED, JsonFlag, fail, say, say_json
from worker.ipuz import validate
from worker.puzzles.names import is_nsid, is_rkey

PASSWORD_VARIABLE = "PUZZLING_APP_PASSWORD"


def submit(
    file: Annotated[Path, typer.Argument(help="The puzzle's full form.")],
    pds: Annotated[str, typer.Option(envvar="PUZZLING_PDS", metavar="URL", help="Your PDS.")],
    identifier: Annotated[
        str, typer.Option(envvar="PUZZLING_IDENTIFIER", metavar="HANDLE", help="Your handle or DID.")
    ],
    key: Annotated[
        str, typer.Option(envvar="PUZZLING_KEY", metavar="FILE|URL", help="The site's /.well-known/jwks.json.")
    ],
    publish_at: Annotated[str | None, typer.Option(metavar="TIME", help="Such as 2027-03-05T09:00:00-05:00.")] = None,
    now: Annotated[bool, typer.Option("--now", help="Publish at once. An edit keeps the time it went out.")] = False,
    draft: Annotated[bool, typer.Option("--draft", help="Save it without publishing it.")] = False,
    rkey: Annotated[str | None, typer.Option(metavar="KEY", help="The record key. Default: the file's name.")] = None,
    collection: Annotated[
        str, typer.Option(metavar="NSID", help="If the site follows another.")
    ] = "us.puzzling.puzzle",
    as_json: JsonFlag = False,
) -> None:
    """Validate a puzzle, seal it and put it in your repo. Running it again updates the same record.

    Your app password is read from PUZZLING_APP_PASSWORD, or asked for.
    """
    from pydantic import ValidationError

    from worker.network.submission import Submission, submit_puzzle
    from worker.puzzles.record import DRAFT_TIME
    from worker.puzzles.times import parse_datetime
    from worker.settings import Pds

    if sum((publish_at is not None, now, draft)) != 1:
        fail("give one of --publish-at, --now and --draft", BAD_USAGE)
    try:
        moment = DRAFT_TIME if draft else None if now else parse_datetime(publish_at)
    except ValueError as error:
        fail(f"--publish-at {error}", BAD_USAGE)
    # Names are not squeezed into keys, as two files could then overwrite one record.
    rkey = file.stem if rkey is None else rkey
    if not is_rkey(rkey):
        fail(f"{rkey!r} cannot be a record key; give --rkey, of ASCII letters, digits and . - _ : ~", BAD_USAGE)
    if not is_nsid(collection):
        fail("--collection: expected an NSID such as us.puzzling.puzzle", BAD_USAGE)

    text = read_text(file)
    report = validate(text)
    problems = [problem.to_json() for problem in report.problems]
    if not as_json:
        print_problems(file, report.problems)
    if not report.valid:
        if as_json:
            say_json({"valid": False, "problems": problems})
        raise typer.Exit(FAILED)
    try:
        account = Pds.model_validate({"url": pds, "identifier": identifier, "password": _password()})
    except ValidationError:
        fail("--pds: expected a URL that starts https://", BAD_USAGE)

    keys = key if re.match("https?://", key) else Path(key)
    written = complete(submit_puzzle(account, keys, Submission(collection, rkey, text, moment)))
    if as_json:
        say_json({"valid": True, "problems": problems, **written})
    else:
        say(f"Sealed and wrote {written['uri']}, " + ("as a draft." if draft else f"for {written['publishAt']}."))


def _password() -> str:
    if password := os.environ.get(PASSWORD_VARIABLE):
        return password
    if not sys.stdin.isatty():
        fail(f"set {PASSWORD_VARIABLE} to an app password of your account", BAD_USAGE)
    return str(typer.prompt("App password", hide_input=True, err=True))
