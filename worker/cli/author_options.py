"""The options that an author's commands share, and how they are read."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Annotated
from zoneinfo import ZoneInfo

import typer

from worker.cli.asking import ask_password, given_password
from worker.cli.terminal import BAD_USAGE, fail, warn

if TYPE_CHECKING:
    from worker.authoring.connection import AuthorConnection
    from worker.authoring.schedule import When
    from worker.authoring.site import SiteDescription

GIVE_A_TIME = "give one of --publish-at, --now and --draft"
VERDICT_SECONDS = 30

IdentifierOption = Annotated[
    str, typer.Option(envvar="PUZZLING_IDENTIFIER", metavar="HANDLE", help="Your handle, profile link or DID.")
]
SiteOption = Annotated[str | None, typer.Option(envvar="PUZZLING_SITE", metavar="URL", help="The puzzle site.")]
PdsOption = Annotated[
    str | None,
    typer.Option(
        envvar="PUZZLING_PDS",
        metavar="URL",
        help="Your PDS, if it is not found from your handle, or you log in by email.",
    ),
]
CollectionOption = Annotated[
    str | None, typer.Option(metavar="NSID", help="Without --site: the collection, if not us.puzzling.puzzle.")
]
PublishAtOption = Annotated[
    str | None, typer.Option(metavar="TIME", help='Such as "2027-03-14 9am", or 2027-03-14T09:00-04:00.')
]
TimezoneOption = Annotated[
    str | None, typer.Option(metavar="ZONE", help="The zone whose clocks you mean. Default: the site's.")
]
NowFlag = Annotated[bool, typer.Option("--now", help="Publish at once. An edit keeps the time it went out.")]
DraftFlag = Annotated[bool, typer.Option("--draft", help="Save it without publishing it.")]
WaitOption = Annotated[
    int, typer.Option(metavar="SECONDS", min=0, max=3600, help="How long to wait for the site's verdict. 0 does not.")
]


@dataclass(frozen=True, slots=True)
class TimeOptions:
    publish_at: str | None
    now: bool
    draft: bool
    zone: ZoneInfo | None

    def when(self, site: "SiteDescription | None", days_later: int = 0) -> "When | None":
        """Returns the time that the options ask for, or None if they give none."""
        from worker.puzzles.record import DRAFT_TIME

        if self.publish_at is None:
            return DRAFT_TIME if self.draft else "now" if self.now else None
        zone = self.zone or (site.zone if site else None)
        return time_option(self.publish_at, zone, days_later, is_named=self.zone is not None)

    def shown_zone(self, site: "SiteDescription | None") -> ZoneInfo:
        return site.zone if site else self.zone or ZoneInfo("UTC")


def time_options(publish_at: str | None, timezone: str | None, *, now: bool, draft: bool) -> TimeOptions:
    if sum((publish_at is not None, now, draft)) > 1:
        fail(f"{GIVE_A_TIME}, not several", BAD_USAGE)
    if publish_at is not None:
        # Its form is checked at once, since a time without quotation marks also adds a file that does not exist.
        time_option(publish_at, ZoneInfo("UTC"))
    return TimeOptions(publish_at, now, draft, zone_option(timezone))


def time_option(publish_at: str, zone: ZoneInfo | None, days_later: int = 0, *, is_named: bool = True) -> datetime:
    from worker.authoring.typed_times import read_time

    try:
        return read_time(publish_at, zone, days_later, is_named=is_named)
    except ValueError as error:
        fail(f"--publish-at {error}", BAD_USAGE)


def zone_option(timezone: str | None) -> ZoneInfo | None:
    if timezone is None:
        return None
    from worker.authoring.typed_times import read_zone

    try:
        return read_zone(timezone)
    except ValueError as error:
        fail(f"--timezone {error}", BAD_USAGE)


def check_rkey(rkey: str, advice: str) -> None:
    from worker.puzzles.names import is_rkey

    if not is_rkey(rkey):
        fail(f"{rkey!r} cannot be a record key; {advice}", BAD_USAGE)


def connection(
    identifier: str, pds: str | None, site: str | None, collection: str | None
) -> AbstractAsyncContextManager["AuthorConnection"]:
    from worker.authoring.connection import connect
    from worker.authoring.login import Credentials
    from worker.authoring.memory import AuthorMemory
    from worker.puzzles.names import is_nsid

    if collection is not None and not is_nsid(collection):
        fail("--collection: expected an NSID such as us.puzzling.puzzle", BAD_USAGE)
    return connect(Credentials(identifier, pds, given_password(), ask_password), site, collection, AuthorMemory(warn))
