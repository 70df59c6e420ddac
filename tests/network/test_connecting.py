"""Proxies, certificates and hosts with several addresses, for HTTP and for the WebSocket."""

import socket
import ssl
from contextlib import ExitStack

import pytest
import trustme
from aiohttp import web
from picows import WSListener

from deploy.local_network import free_port
from tests.support.proxy import Proxy
from tests.support.puzzles import LONG_AGO
from worker.ingest.source import connect
from worker.network import guard
from worker.network.client import Client, RequestOptions, tls_context
from worker.runtime.errors import RemoteError
from worker.runtime.timing import Timing

NAME = "pds.example"


@pytest.fixture
def dns(monkeypatch):
    """The addresses of NAME."""
    addresses, real = ["127.0.0.1"], socket.getaddrinfo

    def look_up(host, port, *more, **options):
        if host != NAME:
            return real(host, port, *more, **options)
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, port)) for address in addresses]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return addresses


@pytest.fixture
def authority(tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    tls_context.cache_clear()
    yield authority
    tls_context.cache_clear()


@pytest.fixture
async def serve(dns):
    """Starts a server with the given certificate, and returns its port. It answers with the request's Host."""

    async def answer(request):
        if request.path != "/socket":
            return web.Response(text=request.host)
        await (connection := web.WebSocketResponse()).prepare(request)
        await connection.receive()
        return connection

    runner = web.ServerRunner(web.Server(answer), shutdown_timeout=0.05)
    await runner.setup()

    async def serve(certificate):
        context, port = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), free_port()
        certificate.configure_cert(context)
        await web.TCPSite(runner, "127.0.0.1", port, ssl_context=context).start()
        return port

    yield serve
    await runner.cleanup()


@pytest.fixture
async def port(serve, authority):
    return await serve(authority.issue_cert(NAME))


@pytest.fixture
def public(monkeypatch):
    """Has the guard take two loopback addresses for public ones."""
    monkeypatch.setattr(guard, "is_public", lambda address: str(address) in ("127.0.0.2", "127.0.0.3"))


async def over_http(port, proxy=None, *, trusted=True, scheme="https"):
    async with Client(Timing(), allow_private_hosts=False, proxy=proxy) as client:
        return (await client.get(f"{scheme}://{NAME}:{port}/", RequestOptions(trusted=trusted))).body.decode()


async def over_plain_http(port, proxy):
    await over_http(port, proxy, scheme="http")


async def over_websocket(port, proxy=None):
    (await connect(WSListener(), f"wss://{NAME}:{port}/socket", 10, proxy)).disconnect(graceful=False)


each_way = pytest.mark.parametrize("reach", [over_http, over_websocket])


@each_way
async def test_a_configured_host_is_reached_by_name_through_a_proxy_with_a_login(port, reach):
    async with Proxy("ann:p@ss") as proxy:
        await reach(port, f"http://ann:p%40ss@{proxy.address}")
    assert proxy.asked == [("CONNECT", f"{NAME}:{port}")]


@pytest.mark.usefixtures("public")
async def test_for_a_strangers_host_the_proxy_gets_the_checked_address_and_the_host_its_own_name(port, dns):
    dns[:] = ["127.0.0.2"]
    async with Proxy() as proxy:
        assert await over_http(port, f"http://{proxy.address}", trusted=False) == f"{NAME}:{port}"
    assert proxy.asked == [("CONNECT", f"127.0.0.2:{port}")]


@pytest.mark.usefixtures("public")
async def test_the_proxy_is_not_asked_for_a_strangers_host_that_has_a_private_address(port, dns):
    dns[:] = ["127.0.0.2", "127.0.0.1"]
    async with Proxy() as proxy:
        with pytest.raises(RemoteError, match="is at a private address"):
            await over_http(port, f"http://{proxy.address}", trusted=False)
    assert proxy.asked == []


@pytest.mark.usefixtures("public")
async def test_through_a_proxy_a_strangers_certificate_is_checked_against_the_name(serve, authority, dns):
    dns[:], port = ["127.0.0.2"], await serve(authority.issue_cert("127.0.0.2"))
    async with Proxy() as proxy:
        with pytest.raises(RemoteError, match=r"certificate is bad \(Hostname mismatch"):
            await over_http(port, f"http://{proxy.address}", trusted=False)


@pytest.mark.usefixtures("public")
async def test_through_a_proxy_a_silent_first_address_gives_way_to_the_next(port, dns):
    dns[:] = ["127.0.0.2", "127.0.0.3"]
    async with Proxy() as proxy:
        proxy.silent_for = {"127.0.0.2"}
        await over_http(port, f"http://{proxy.address}", trusted=False)
    assert [target for _, target in proxy.asked] == [f"127.0.0.2:{port}", f"127.0.0.3:{port}"]


@each_way
async def test_a_silent_first_address_gives_way_to_the_next(port, dns, reach):
    dns[:] = ["127.0.0.2", "127.0.0.1"]
    with ExitStack() as sockets:
        # Once a listener's queue is full, the kernel ignores further connections.
        sockets.enter_context(socket.create_server(("127.0.0.2", port), backlog=0))
        sockets.enter_context(socket.create_connection(("127.0.0.2", port)))
        with pytest.raises(TimeoutError):
            socket.create_connection(("127.0.0.2", port), timeout=0.1)
        await reach(port)


@each_way
@pytest.mark.parametrize("proxied", [False, True])
@pytest.mark.parametrize("reason", ["Hostname mismatch", "unable to get local issuer", "certificate has expired"])
async def test_a_bad_certificate_is_called_that(serve, authority, reach, proxied, reason):
    certificate = {
        "Hostname mismatch": authority.issue_cert("other.example"),
        "unable to get local issuer": trustme.CA().issue_cert(NAME),
        "certificate has expired": authority.issue_cert(NAME, not_after=LONG_AGO),
    }[reason]
    async with Proxy() as proxy:
        with pytest.raises(RemoteError, match=rf"(?i)its TLS certificate is bad \({reason}"):
            await reach(await serve(certificate), f"http://{proxy.address}" if proxied else None)


@pytest.mark.parametrize("reach", [over_http, over_plain_http, over_websocket])
async def test_a_proxy_that_refuses_the_login_is_named_without_the_password(port, reach):
    async with Proxy("ann:right") as proxy:
        with pytest.raises(RemoteError, match=r"refused the login \(407\); check .* network\.proxy") as raised:
            await reach(port, f"http://ann:hunter2@{proxy.address}")
    assert "hunter2" not in str(raised.value)


@each_way
async def test_a_proxy_that_is_down_or_cannot_reach_the_host_is_named(port, reach):
    with pytest.raises(RemoteError, match=r"Connection refused.*check network\.proxy"):
        await reach(port, f"http://127.0.0.1:{free_port()}")
    async with Proxy() as proxy:
        with pytest.raises(RemoteError, match=r"the proxy answered 503; check that network\.proxy"):
            await reach(free_port(), f"http://{proxy.address}")
