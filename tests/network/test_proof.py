"""Proofs from the reference PDS, whole and changed."""

import asyncio
from contextlib import suppress
from types import SimpleNamespace

import libipld
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.properties import mutations, seeded
from tests.support.puzzles import COLLECTION, record
from tests.support.repo import Repo, car_file, cid_for
from worker.network.client import Client
from worker.network.identity import Resolver
from worker.network.proof import Proof, is_signed
from worker.network.rationing import Purpose
from worker.puzzles.names import RecordUri
from worker.runtime.clock import this_moment
from worker.runtime.errors import BadProof
from worker.runtime.timing import Timing

KEYS = [f"p{n}" for n in range(40)]


@pytest.fixture(scope="module")
def real(network):
    async def fetch():
        author = await network.account()
        await author.create_many({key: record(key) for key in KEYS})
        await author.put("p1", {}, f"{COLLECTION}x")
        async with Client(Timing(), allow_private_hosts=True) as client:
            key = (await Resolver(client, network.plc).resolve(author.did, Purpose())).signing_key
        cars = {
            rkey: (await author.query("sync.getRecord", did=author.did, collection=COLLECTION, rkey=rkey)).content
            for rkey in ("p7", "absent")
        }
        cars["whole"] = (await author.query("sync.getRepo", did=author.did)).content
        return SimpleNamespace(
            cars=cars,
            proof=lambda car: Proof(car, author.did, key, this_moment()),
            uri=lambda rkey: RecordUri(author.did, COLLECTION, rkey),
        )

    return asyncio.run(fetch())


def test_a_proof_gives_its_record_or_its_absence_and_a_whole_repo_gives_all(real):
    present, absent = (real.proof(real.cars[rkey]).record(real.uri(rkey)) for rkey in ("p7", "absent"))
    assert libipld.decode_dag_cbor(present.raw)["ipuz"] == record("p7")["ipuz"]
    assert absent.cid is None
    listing = real.proof(real.cars["whole"]).listing(COLLECTION)
    assert (set(listing), listing["p7"]) == (set(KEYS), present.cid)


def test_a_proof_of_one_record_never_proves_another_absent(real):
    proof = real.proof(real.cars["absent"])
    for rkey in KEYS:
        with pytest.raises(BadProof, match="lacks a block"):
            proof.record(real.uri(rkey))


@pytest.mark.parametrize("rkey", ["p7", "absent"])
@seeded
@given(data=st.data())
def test_a_proof_with_changed_bytes_is_refused_or_says_the_same(real, rkey, data):
    true = real.proof(real.cars[rkey]).record(real.uri(rkey))
    with suppress(BadProof):
        found = real.proof(data.draw(mutations(real.cars[rkey]))).record(real.uri(rkey))
        assert (found.rev, found.cid, found.raw) == (true.rev, true.cid, true.raw)


@seeded
@given(data=st.data())
def test_a_changed_block_is_refused_even_with_every_hash_above_it_mended(real, data):
    header, decoded = libipld.decode_car(real.cars["p7"])
    blocks, root = {cid: libipld.encode_dag_cbor(value) for cid, value in decoded.items()}, header["roots"][0]
    old = list(blocks)[data.draw(st.integers(0, 99)) % len(blocks)]
    changed = data.draw(mutations(blocks[old]))
    while changed != blocks[old]:
        del blocks[old]
        new = cid_for(changed)
        blocks[new] = changed
        if old == root:
            with pytest.raises(BadProof):
                real.proof(car_file(new, blocks)).record(real.uri("p7"))
            return
        parent = next(cid for cid, block in blocks.items() if old in block)
        old, changed = parent, blocks[parent].replace(old, new)


@seeded
@given(data=st.data())
def test_a_malformed_tree_that_its_author_signed_is_refused_without_a_crash(data):
    repo = Repo()
    repo.put(f"{COLLECTION}/p", record())
    commit, blocks = repo.blocks()
    node = data.draw(mutations(blocks[libipld.decode_dag_cbor(blocks[commit])["data"]]))
    car = car_file(*repo.signed_blocks(blocks | {cid_for(node): node}, data=cid_for(node)))
    with suppress(BadProof):
        proof = Proof(car, repo.did, repo.signing_key, this_moment())
        assert proof.record(RecordUri(repo.did, COLLECTION, "p")).raw in (b"", repo.records[f"{COLLECTION}/p"])
        assert len(proof.listing(COLLECTION)) <= 1


def test_a_padded_signature_is_not_a_signature():
    repo = Repo()
    signature = repo.sign(b"commit")
    padded = signature[:32] + b"\0" + signature[32:]
    assert [is_signed(repo.signing_key, b"commit", offered) for offered in (signature, padded)] == [True, False]


def test_a_block_too_large_to_be_a_commit_is_refused_before_it_is_decoded():
    block = libipld.encode_dag_cbor([{}] * 200_000)
    with pytest.raises(BadProof, match="over the limit"):
        Proof(car_file(cid_for(block), {cid_for(block): block}), "did:web:example.com", "", this_moment())


def test_a_listing_stops_at_its_limit():
    repo = Repo()
    for number in range(50):
        repo.put(f"{COLLECTION}/p{number}", {})
    assert len(Proof(repo.car(), repo.did, repo.signing_key, this_moment()).listing(COLLECTION, 7)) == 7
