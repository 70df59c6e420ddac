"""What a repo's signed commit proves about its records."""

from dataclasses import dataclass, field
from datetime import datetime

import libipld
from atproto_core.exceptions import AtProtocolError
from atproto_crypto.verify import verify_signature

from worker.network.car import Car
from worker.network.mst import Tree
from worker.puzzles.names import RecordUri, is_plausible_rev, is_rkey
from worker.runtime.errors import BadProof, BadSignature


@dataclass(frozen=True, slots=True)
class Proved:
    """A record as its repo held it at `rev`. Without a `cid` it is proved absent."""

    uri: RecordUri
    rev: str
    seen_at: datetime
    cid: str | None = None
    raw: bytes = field(default=b"", repr=False)


def is_signed(signing_key: str, message: bytes, signature: bytes) -> bool:
    try:
        # The SDK would also accept a signature padded to 65 bytes.
        return len(signature) == 64 and verify_signature(signing_key, message, signature)
    except (AtProtocolError, ValueError):
        return False


class Proof:
    def __init__(self, data: bytes, author: str, signing_key: str, now: datetime) -> None:
        self._car = Car(data)
        self._seen_at = now
        commit = self._car.decoded(self._car.root)
        match commit:
            case {"version": 3, "did": did, "rev": str(rev), "data": bytes(root), "sig": bytes(signature)}:
                self.rev = rev
                self._tree = Tree(self._car, root)
            case _:
                raise BadProof("the proof's commit is malformed")
        if did != author:
            raise BadProof("the proof's commit is another repo's")
        if not is_plausible_rev(rev, now):
            raise BadProof("the proof's rev is malformed or lies in the future")
        try:
            unsigned = libipld.encode_dag_cbor({name: value for name, value in commit.items() if name != "sig"})
        except (ValueError, RecursionError):
            raise BadProof("the proof's commit is malformed") from None
        if not is_signed(signing_key, unsigned, signature):
            raise BadSignature("the proof is not signed by the author's key")

    def record(self, uri: RecordUri) -> Proved:
        cid = self._tree.get(f"{uri.collection}/{uri.rkey}".encode())
        if cid is None:
            return Proved(uri, self.rev, self._seen_at)
        return Proved(uri, self.rev, self._seen_at, libipld.encode_cid(cid), bytes(self._car.block(cid)))

    def listing(self, collection: str) -> dict[str, str]:
        """The CID under each record key. Only a whole repo has the blocks for it."""
        prefix = f"{collection}/".encode()
        found = {key.removeprefix(prefix).decode("latin-1"): cid for key, cid in self._tree.under(prefix)}
        return {rkey: libipld.encode_cid(cid) for rkey, cid in found.items() if is_rkey(rkey)}
