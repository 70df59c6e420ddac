"""The reference PDS feeds both rainbow and Jetstream. A site follows the one or the other."""

import pytest

from tests.interop import programs


@pytest.fixture
async def collectiondir(network, tmp_path):
    async with programs.collectiondir(tmp_path, network.firehose) as started:
        yield started


@pytest.fixture
async def rainbow(network, collectiondir, tmp_path):
    async with programs.rainbow(tmp_path, network.pds, collectiondir.url) as started:
        yield started


@pytest.fixture(params=["rainbow", "jetstream"])
async def source(request, site, rainbow, tmp_path):
    """The program that the site follows."""
    if request.param == "rainbow":
        yield rainbow
        return
    if not programs.JETSTREAM:
        pytest.skip("Jetstream was not run: set JETSTREAM to the path of the program (docs/contributing.md)")
    async with programs.jetstream(tmp_path, site.network, site.author.did) as started:
        yield started


@pytest.fixture
def following(site, source, rainbow):
    site.settings["source.url"] = source.socket_url
    if source is not rainbow:
        site.settings |= {"source.kind": "jetstream", "source.relay_url": rainbow.url}


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path}/worker.db"
