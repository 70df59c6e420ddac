"""Checks a repo's signed commit, and proves records from it."""

import sys
from dataclasses import dataclass, field
from itertools import islice

import libipld
from atproto_core.exceptions import AtProtocolError
from atproto_crypto.verify import verify_signature

from worker.network.repo.car import Car
from worker.network.repo.mst import Tree
from worker.puzzles.names import RecordUri, is_plausible_rev
from worker.runtime.clock import Moment, now
from worker.runtime.errors import BadProof, BadSignature


@dataclass(frozen=True, slots=True)
class ProvedRecord:
    """A record as its repo held it at `rev`. Without a `cid` it is proved absent."""

    uri: RecordUri
    rev: str
    asked: Moment
    took: float  # seconds from the request to the reply
    cid: str | None = None
    raw: bytes = field(default=b"", repr=False)


def is_signed(signing_key: str, message: bytes, signature: bytes) -> bool:
    try:
        # The SDK would also accept a signature padded to 65 bytes.
        return len(signature) == 64 and verify_signature(signing_key, message, signature)
    except (AtProtocolError, ValueError):
        return False


class Proof:
    def __init__(self, data: bytes, author: str, signing_key: str, asked: Moment) -> None:
        """Checks the CAR file's hashes and its commit's signature. Raises BadProof."""
        self._car = Car(data)
        self._asked, self._took = asked, asked.age()
        commit = self._car.decoded(self._car.root)
        match commit:
            case {"version": 3, "did": did, "rev": str(rev), "data": bytes(root), "sig": bytes(signature)}:
                self.rev = rev
                self._tree = Tree(self._car, root)
            case _:
                raise BadProof("the proof's commit is malformed")
        if did != author:
            raise BadProof("the proof's commit is another repo's")
        if not is_plausible_rev(rev, now()):
            raise BadProof("the proof's rev is malformed or lies in the future")
        try:
            unsigned = libipld.encode_dag_cbor({name: value for name, value in commit.items() if name != "sig"})
        except (ValueError, RecursionError):
            raise BadProof("the proof's commit is malformed") from None
        if not is_signed(signing_key, unsigned, signature):
            raise BadSignature("the proof is not signed by the author's key")

    def record(self, uri: RecordUri) -> ProvedRecord:
        cid = self._tree.get(f"{uri.collection}/{uri.rkey}".encode())
        if cid is None:
            return ProvedRecord(uri, self.rev, self._asked, self._took)
        return ProvedRecord(
            uri, self.rev, self._asked, self._took, libipld.encode_cid(cid), bytes(self._car.block(cid))
        )

    def listing(self, collection: str, most: int = sys.maxsize) -> dict[str, str]:
        """Returns the CID under each of up to `most` keys. Only a whole repo has the blocks for it."""
        prefix = f"{collection}/".encode()
        found = islice(self._tree.under(prefix), most)
        return {key.removeprefix(prefix).decode("latin-1"): libipld.encode_cid(cid) for key, cid in found}
