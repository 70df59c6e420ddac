"""The network's traffic: signed commits of about 5 KB, framed for a WebSocket ahead of time."""

import itertools
import os
import struct
from datetime import UTC, datetime, timedelta
from functools import cache

import libipld

from tests.support.repo import Repo, build_tree, car_file, cid_for, commit_frame, tid_at

REPOS = 1000
_COLLECTIONS = ("app.bsky.feed.like", "app.bsky.feed.like", "app.bsky.feed.post", "app.bsky.graph.follow")
_FIRST_SEQ = 2**34  # as a relay's, it takes eight bytes


def framed(message):
    return struct.pack("!BBH", 0x82, 126, len(message)) + message


def _commit(collection):
    repo, now = Repo(), datetime.now(UTC)
    record = libipld.encode_dag_cbor({"$type": collection, "createdAt": now.isoformat(), "text": os.urandom(80).hex()})
    paths = [f"{collection}/{tid_at(now - timedelta(seconds=int.from_bytes(os.urandom(3))))}" for _ in range(40)]
    blocks = {cid_for(record): record}
    root = build_tree(
        {path.encode(): cid_for(path.encode()) for path in paths} | {paths[0].encode(): cid_for(record)}, blocks
    )
    commit, blocks = repo.signed_blocks(blocks, data=root)
    return commit_frame(
        repo.did,
        paths[0],
        _FIRST_SEQ,
        ops=[{"action": "create", "path": paths[0], "cid": cid_for(record)}],
        blocks=car_file(commit, blocks),
        commit=commit,
        prevData=cid_for(b"before"),
        rev=repo.rev,
        since=tid_at(now - timedelta(hours=1)),
        time=now.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        blobs=[],
        rebase=False,
        tooBig=False,
    )


@cache
def pool():
    return [framed(_commit(collection)) for collection in itertools.islice(itertools.cycle(_COLLECTIONS), REPOS)]


def flood(frames):
    """Yields the pool again and again, as one write each time, with `seq` counting on."""
    data, places = bytearray(), []
    for frame in pool():
        places.append(len(data) + frame.index(struct.pack("!Q", _FIRST_SEQ)))
        data += frame
    for start in range(_FIRST_SEQ, _FIRST_SEQ + frames, REPOS):
        for seq, place in enumerate(places, start):
            struct.pack_into("!Q", data, place, seq)
        yield data
