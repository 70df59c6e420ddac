"""What a stranger's host can do to one request."""

import asyncio
import gzip
import socket

import pytest
from aiohttp import web
from pydantic import RootModel

from tests.support.front import hanging
from worker.network.client import Client, RequestOptions
from worker.runtime.errors import RemoteError
from worker.runtime.timing import Timing


def streaming(chunk, pause):
    async def rule(request, forward):
        response = web.StreamResponse()
        await response.prepare(request)
        for _ in range(10_000):
            await response.write(chunk)
            await asyncio.sleep(pause)

    return rule


def replying(**response):
    async def rule(request, forward):
        return web.Response(**response)

    return rule


@pytest.mark.parametrize(
    ("rule", "seconds", "reason"),
    [
        (hanging, 0.2, "did not answer within"),
        (streaming(b"x", 0.02), 0.2, "did not answer within"),
        (streaming(b"x" * 10_000, 0), 30, "over the limit of 256,000 bytes"),
        (replying(body=gzip.compress(bytes(10**7)), headers={"Content-Encoding": "gzip"}), 30, "compressed"),
        (replying(status=302, headers={"Location": "/again"}), 30, "more than 3 redirects"),
        (replying(body=b"{", content_type="application/json"), 30, "wrong shape"),
        (replying(status=400, body=b'{"error": "No\\nThimphu"}', content_type="application/json"), 30, "400$"),
    ],
)
async def test_a_reply_is_bounded_in_size_and_time_and_its_text_is_not_repeated(front, rule, seconds, reason):
    front.rules["plc"] = rule
    async with Client(Timing(request_timeout=seconds), allow_private_hosts=True) as client:
        with pytest.raises(RemoteError, match=reason):
            (await client.get(f"{front.url}/document", RequestOptions())).parse(RootModel[dict])


async def test_a_host_whose_name_servers_hang_ties_up_one_lookup(monkeypatch):
    asked, answered = [], asyncio.Event()

    async def getaddrinfo(host, *_, **__):
        asked.append(host)
        await answered.wait()
        raise socket.gaierror

    monkeypatch.setattr(asyncio.get_running_loop(), "getaddrinfo", getaddrinfo)
    async with Client(Timing(request_timeout=0.5), allow_private_hosts=False) as client:
        for _ in range(3):
            with pytest.raises(RemoteError, match="did not answer within"):
                await client.get("https://localhost/", RequestOptions())
        assert asked == ["localhost"]
        answered.set()
        with pytest.raises(RemoteError, match="no address in DNS"):
            await client.get("https://localhost/", RequestOptions())


async def test_a_querys_token_does_not_follow_a_redirect_to_another_host(front):
    front.rules["pds"] = replying(status=307, headers={"Location": f"http://localhost:{front.port}/elsewhere"})
    async with Client(Timing(), allow_private_hosts=True) as client:
        with pytest.raises(RemoteError, match="answered 307"):
            await client.query(front.url, "com.atproto.server.getServiceAuth", {}, RequestOptions(), "token")
    assert front.calls["/elsewhere"] == 0


async def test_a_cookie_is_never_sent_back(front):
    async def setting_a_cookie(request, forward):
        return web.Response(text=request.headers.get("Cookie", "none"), headers={"Set-Cookie": "visitor=1"})

    front.rules["plc"] = setting_a_cookie
    async with Client(Timing(), allow_private_hosts=True) as client:
        assert [(await client.get(f"{front.url}/document", RequestOptions())).body for _ in range(2)] == [b"none"] * 2


@pytest.mark.parametrize(
    "url",
    [
        "ftp://127.0.0.1/",
        "http://127.0.0.1:0/",
        "http://127.0.0.1:65536/",
        "http://xn--/",
        "/x",
        "http://[::1%é]:1/",
        "http://a:b@127.0.0.1:1/",
    ],
)
async def test_an_address_that_is_no_http_url_is_a_remote_error_also_in_a_redirect(front, url):
    front.rules["plc"] = replying(status=302, headers={"Location": url})
    async with Client(Timing(), allow_private_hosts=True) as client:
        with pytest.raises(RemoteError, match="is not an HTTP URL"):
            await client.get(url, RequestOptions())
        with pytest.raises(RemoteError):
            await client.get(f"{front.url}/document", RequestOptions())


async def test_a_status_line_in_latin_1_and_headers_that_come_twice_are_read():
    async def answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        twice = b"RateLimit-Remaining: 7\r\nRateLimit-Reset: 9\r\nContent-Encoding: identity\r\n" * 2
        writer.write(b"HTTP/1.1 200 Tr\xe8s bien\r\n%bContent-Length: 2\r\n\r\nok" % twice)
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        async with Client(Timing(), allow_private_hosts=True) as client:
            reply = await client.get(url, RequestOptions())
    assert (reply.body, reply.budget.remaining) == (b"ok", 7)
