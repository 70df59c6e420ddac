"""The scripted hosts answer as the reference PDS does. Tests that use them are only as good as that."""

import aiohttp
import libipld

from deploy.local_network import http_client
from tests.support.puzzles import COLLECTION
from tests.support.scripted.network import SUBSCRIBE


def batch(*writes):
    kind = "com.atproto.repo.applyWrites#"
    return [
        {"$type": kind + action, "collection": COLLECTION, "rkey": rkey, "value": {"n": 1}} for action, rkey in writes
    ]


def outline(reply):
    """Keeps what two hosts can agree on: DIDs, revs and signatures differ."""
    if reply.headers.get("content-type", "").startswith("application/vnd.ipld.car"):
        header, blocks = libipld.decode_car(reply.content)
        return set(blocks) - set(header["roots"])
    body = reply.json() if reply.content else {}
    records = [(record["cid"], record["value"]) for record in body.get("records", ())]
    names = set(body) - {"validationStatus"}
    return reply.status_code, names, records, [body.get(name) for name in ("error", "cursor", "status", "value")]


async def transcript(network):
    account, said = await network.account(), []
    did, headers = account.did, {"Authorization": f"Bearer {account.token}"}

    async def write(method, **body):
        url = f"{network.pds}/xrpc/com.atproto.repo.{method}"
        said.append(outline(await http.post(url, json={"repo": did, "collection": COLLECTION} | body)))

    async def read():
        for method in ("sync.getRecord", "repo.getRecord"):
            for rkey in ("p7", "absent"):
                said.append(outline(await account.query(method, did=did, repo=did, collection=COLLECTION, rkey=rkey)))
        for page in ({}, {"cursor": "p8"}, {"cursor": "a"}):
            said.append(
                outline(await account.query("repo.listRecords", repo=did, collection=COLLECTION, limit=3, **page))
            )
        for method in ("sync.getRepoStatus", "sync.getLatestCommit", "sync.getRepo", "sync.listReposByCollection"):
            said.append(outline(await account.query(method, did=did)))

    async def take_down(applied, **subject):
        kind = "com.atproto.admin.defs#repoRef" if "did" in subject else "com.atproto.repo.strongRef"
        await network.admin("updateSubjectStatus", subject={"$type": kind} | subject, takedown={"applied": applied})

    async with (
        http_client(headers=headers) as http,
        aiohttp.ClientSession() as session,
        session.ws_connect(network.firehose + SUBSCRIBE, params={"cursor": 0}) as socket,
    ):
        await write("applyWrites", writes=batch(*(("create", f"p{n}") for n in range(40))))
        for refused in (("create", "p1"), ("update", "absent"), ("delete", "absent")):
            await write("applyWrites", writes=batch(("create", "new"), refused))
        for value in (2, 2, 2.5, "x" * 1_000_000):
            await write("putRecord", rkey="p7", record={"n": value})
        for _ in range(2):
            await write("deleteRecord", rkey="p2")
        await read()
        found = (await account.query("repo.getRecord", repo=did, collection=COLLECTION, rkey="p7")).json()
        await take_down(True, uri=found["uri"], cid=found["cid"])
        await write("putRecord", rkey="p7", record={"n": 3})
        await read()
        await account.call("server.deactivateAccount", deleteAfter="2999-01-01T00:00:00Z")
        await write("putRecord", rkey="p7", record={"n": 4})
        await read()
        await account.call("server.activateAccount")
        await take_down(True, did=did)
        await read()
        await take_down(False, did=did)
        await write("putRecord", rkey="last", record={"n": 5})
        events = await events_until("last", socket, did)
        await network.admin("deleteAccount", did=did)
        await read()
    return said + events


async def events_until(rkey, socket, did):
    """Returns the account's events from its first record on."""
    events = []
    async for message in socket:
        header, body = libipld.decode_dag_cbor_multi(message.data)
        if did in (body.get("repo"), body.get("did")) and (events or body.get("ops")):
            events.append(
                (header, set(body), body.get("status"), sorted(body.get("ops", ()), key=lambda op: op["path"]))
            )
            if f"{COLLECTION}/{rkey}" in [op["path"] for op in body.get("ops", ())]:
                break
    return events


async def test_the_scripted_pds_gives_the_replies_and_events_of_the_reference_pds(network, scripted_network):
    pairs = zip(await transcript(scripted_network), await transcript(network), strict=True)
    assert [(scripted, reference) for scripted, reference in pairs if scripted != reference] == []
