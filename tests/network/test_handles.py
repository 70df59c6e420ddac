"""Handles of the public network: DNS first, then the handle's own host, and always the DID document's agreement."""

import asyncio

import dns.asyncresolver
import dns.message
import dns.rrset
import pytest

from tests.support.repo import Repo
from worker.network.client import Client, Reply
from worker.network.identity import Resolver, resolve_handle
from worker.runtime.clock import this_moment
from worker.runtime.errors import Refused, WorkerError
from worker.runtime.timing import Timing

HANDLE = "ann.example"


class NamedRepo(Repo):
    handle = "Ann.Example"

    def document(self, pds):
        return super().document(pds) | {"alsoKnownAs": [f"at://{self.handle}"]}


class NameServer(asyncio.DatagramProtocol):
    text = None  # several records are parted by |

    def connection_made(self, transport):
        self._transport = transport

    def datagram_received(self, data, address):
        reply = dns.message.make_response(dns.message.from_wire(data))
        if self.text and str(name := reply.question[0].name) == f"_atproto.{HANDLE}.":
            reply.answer.append(
                dns.rrset.from_text(name, 60, "IN", "TXT", *(f'"{text}"' for text in self.text.split("|")))
            )
        self._transport.sendto(reply.to_wire(), address)


class ClientWithAFile(Client):
    """Answers for the handle's own host, which would have to be on port 443."""

    file = None

    async def get(self, url, options):
        if url != f"https://{HANDLE}/.well-known/atproto-did":
            return await super().get(url, options)
        assert not options.trusted
        if self.file is None:
            raise Refused(HANDLE, 404, "")
        return Reply(HANDLE, 200, self.file, None, this_moment())


@pytest.fixture
async def name_server(monkeypatch):
    transport, server = await asyncio.get_running_loop().create_datagram_endpoint(NameServer, ("127.0.0.1", 0))
    resolver = dns.asyncresolver.Resolver(configure=False)
    resolver.port, resolver.nameservers = transport.get_extra_info("sockname")[1], ["127.0.0.1"]
    monkeypatch.setattr(dns.asyncresolver, "default_resolver", resolver)
    yield server
    transport.close()


@pytest.fixture
async def client(name_server):
    async with ClientWithAFile(Timing(), allow_private_hosts=False) as client:
        yield client


@pytest.fixture
def repo(front):
    repo = NamedRepo()
    front.hosted[repo.did] = repo
    return repo


@pytest.fixture
def resolve(client, front):
    return lambda handle=HANDLE: resolve_handle(client, Resolver(client, front.url), handle)


async def test_a_dns_record_gives_the_did_and_its_pds(resolve, name_server, repo, front):
    name_server.text = f"did={repo.did}"
    did, identity = await resolve()
    assert (did, identity.pds) == (repo.did, front.url)


@pytest.mark.parametrize("record", [None, "other=1", r"\255"])
async def test_without_a_usable_record_the_handles_own_host_is_asked(resolve, name_server, client, repo, record):
    name_server.text, client.file = record, f"\ufeff{repo.did}\r\n".encode()
    assert (await resolve())[0] == repo.did


async def test_dns_records_that_disagree_resolve_to_nothing(resolve, name_server, client, repo):
    name_server.text = f"v=spf1|did={repo.did}|did={repo.did} "
    assert (await resolve())[0] == repo.did
    name_server.text, client.file = f"did={repo.did}|did={Repo().did}", repo.did.encode()
    with pytest.raises(WorkerError, match="name different DIDs"):
        await resolve()


async def test_a_handle_that_the_account_does_not_claim_is_refused(resolve, name_server, repo):
    name_server.text, repo.handle = f"did={repo.did}", "bob.example"
    with pytest.raises(WorkerError, match="that account does not use it"):
        await resolve()


@pytest.mark.parametrize(("file", "cause"), [(None, "no _atproto record .* answered 404"), (b"<html>", "not a DID")])
async def test_a_handle_that_leads_nowhere_is_named_with_the_cause(resolve, client, file, cause):
    client.file = file
    with pytest.raises(WorkerError, match=f"handle {HANDLE}: .*{cause}; check its spelling"):
        await resolve()


async def test_a_test_handle_needs_a_local_network(resolve):
    with pytest.raises(WorkerError, match="only on a local network"):
        await resolve("ann.test")
