"""Connects an author's command to their repo and to the site."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from worker.authoring.login import Credentials, open_session
from worker.authoring.memory import AuthorMemory
from worker.authoring.own_repo import OwnRepo
from worker.authoring.site import SiteDescription, describe_site
from worker.authoring.site_view import SiteView
from worker.network.client import Client
from worker.puzzles.record import COLLECTION
from worker.runtime.errors import SetupError, WorkerError, WrongLogin
from worker.runtime.timing import Timing
from worker.settings.loading import load_network_settings
from worker.settings.model import Source


@dataclass(frozen=True, slots=True)
class AuthorConnection:
    client: Client
    site: SiteDescription | None
    collection: str
    memory: AuthorMemory
    credentials: Credentials
    source: Source

    @property
    def why_no_verdict(self) -> str | None:
        """Says why no site will tell the author whether it took a puzzle, or None if one will."""
        if self.site is None:
            return "Without --site there is no verdict, so a site may refuse a puzzle without your knowing."
        if not self.site.service_did:
            return (
                "This site gives no verdict, so it may refuse a puzzle without your knowing. "
                "Its operator can tell you, or can turn verdicts on by setting api.service_did."
            )
        return None

    async def log_in(self) -> tuple[OwnRepo, SiteView | None]:
        """Returns the author's repo, and their view of the site if the site takes authors' tokens."""
        session, site = await open_session(self.client, self.source, self.credentials, self.memory), self.site
        view = SiteView(self.client, session, site.url, site.service_did) if site and site.service_did else None
        return OwnRepo(self.client, session, await session.did(), self.collection), view


@asynccontextmanager
async def connect(
    credentials: Credentials, site_url: str | None, collection: str | None, memory: AuthorMemory
) -> AsyncIterator[AuthorConnection]:
    """Reads the site's description. Logging in is left for later, so that a mistake is found before the password."""
    settings = load_network_settings()
    # A PDS that is given without TLS is on a local network, and may know itself by another local name.
    is_local = settings.source.allow_private_hosts or (credentials.pds or "").startswith("http://")
    async with Client(Timing(), allow_private_hosts=is_local, proxy=settings.proxy) as client:
        site = await describe_site(client, site_url) if site_url else None
        if site and collection not in (None, site.collection):
            raise SetupError(f"the site follows {site.collection}, not {collection}; leave out --collection")
        collection = site.collection if site else collection or COLLECTION
        try:
            yield AuthorConnection(client, site, collection, memory, credentials, settings.source)
        except WrongLogin as error:
            raise WorkerError(f"{error}; check --identifier and the app password") from None
