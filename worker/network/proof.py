"""Proves what a repo holds: checks the hashes of a CAR file, its signed commit, and the path through its tree.

libipld's own reader of CAR files checks no hash, and refuses a whole file for one record that it cannot decode.
"""

from __future__ import annotations

import hashlib
import sys
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import libipld
from atproto_core.exceptions import AtProtocolError
from atproto_crypto.verify import verify_signature
from cachetools import LRUCache

from worker.puzzles.names import RecordUri, is_plausible_rev
from worker.puzzles.release_rule import ProvedRecord
from worker.puzzles.times import Moment
from worker.runtime.clock import now, seconds_since
from worker.runtime.errors import BadProof, BadSignature, IncompleteProof

_CID_PREFIX = b"\x01\x71\x12\x20"  # version 1, DAG-CBOR, SHA-256, 32 bytes
_CID_LENGTH = 36
# Decoding can take seventy times a block's size in memory. Commits and the nodes of a tree are a few kilobytes.
_MAX_DECODED_BYTES = 128_000
_MAX_BLOCKS = 500_000
_MAX_KEY_LENGTH = 1024
_MAX_ENTRIES = 1024  # four on average
_MAX_DEPTH = 128
_KEYS_CACHED = 20_000


class Proof:
    def __init__(self, data: bytes, author: str, signing_key: str, asked: Moment) -> None:
        """Checks the CAR file's hashes and its commit's signature. Raises BadProof."""
        self._car = Car(data)
        self._asked = asked
        self._took = seconds_since(asked)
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
            return ProvedRecord(uri, None, self.rev, self._asked, self._took)
        raw = bytes(self._car.block(cid))
        return ProvedRecord(uri, libipld.encode_cid(cid), self.rev, self._asked, self._took, raw)

    def listing(self, collection: str, most: int = sys.maxsize) -> dict[str, str]:
        """Returns the CID under each of up to `most` keys. Only a whole repo has the blocks for it."""
        prefix = f"{collection}/".encode()
        found = islice(self._tree.under(prefix), most)
        return {key.removeprefix(prefix).decode("latin-1"): libipld.encode_cid(cid) for key, cid in found}


def is_signed(signing_key: str, message: bytes, signature: bytes) -> bool:
    try:
        # The SDK would also accept a signature padded to 65 bytes.
        return len(signature) == 64 and verify_signature(signing_key, message, signature)
    except (AtProtocolError, ValueError):
        return False


def cid_of(block: bytes | memoryview) -> bytes:
    return _CID_PREFIX + hashlib.sha256(block).digest()


def is_cid(value: object) -> bool:
    return isinstance(value, bytes) and len(value) == _CID_LENGTH and value.startswith(_CID_PREFIX)


class Car:
    def __init__(self, data: bytes) -> None:
        header, position = _section(memoryview(data), 0)
        match _decode(header):
            case {"version": 1, "roots": [bytes(root), *_]}:
                self.root = root
            case _:
                raise IncompleteProof("the proof has no root")
        self._blocks: dict[bytes, memoryview] = {}
        while position < len(data):
            section, position = _section(memoryview(data), position)
            cid, block = bytes(section[:_CID_LENGTH]), section[_CID_LENGTH:]
            if cid_of(block) != cid:
                raise BadProof("a block of the proof does not match its hash")
            self._blocks[cid] = block
            if len(self._blocks) > _MAX_BLOCKS:
                raise BadProof(f"the proof is over the limit of {_MAX_BLOCKS:,} blocks")

    def block(self, cid: bytes) -> memoryview:
        if cid not in self._blocks:
            raise IncompleteProof("the proof lacks a block that it needs")
        return self._blocks[cid]

    def decoded(self, cid: bytes) -> Any:
        return _decode(self.block(cid))


def _decode(block: memoryview) -> Any:
    if len(block) > _MAX_DECODED_BYTES:
        raise BadProof(f"a block of the proof is over the limit of {_MAX_DECODED_BYTES:,} bytes")
    try:
        return libipld.decode_dag_cbor(bytes(block))
    except (ValueError, RecursionError):
        raise BadProof("a block of the proof is not DAG-CBOR") from None


def _section(data: memoryview, position: int) -> tuple[memoryview, int]:
    """Reads a varint and that many bytes."""
    length = 0
    for index, byte in enumerate(data[position : position + 5]):
        length |= (byte & 0x7F) << (7 * index)
        if byte < 0x80:
            start = position + index + 1
            if start + length <= len(data):
                return data[start : start + length], start + length
            break
    raise BadProof("the proof is cut short")


def key_height(key: bytes) -> int:
    return (256 - int.from_bytes(hashlib.sha256(key).digest()).bit_length()) // 2


@dataclass(frozen=True, slots=True)
class _Node:
    keys: list[bytes]
    values: list[bytes]
    subtrees: list[bytes | None]  # one before each key, and one after the last


class Tree:
    def __init__(self, car: Car, root: bytes) -> None:
        self._car = car
        self._root = root
        self._nodes: LRUCache[bytes, _Node] = LRUCache(_KEYS_CACHED, lambda node: len(node.keys) + 1)

    def get(self, key: bytes) -> bytes | None:
        """Returns a key's value, or None if the tree proves it absent. Raises IncompleteProof if a block is lacking."""
        link: bytes | None = self._root
        for _ in range(_MAX_DEPTH):
            if link is None:
                return None
            node = self._node(link)
            index = bisect_left(node.keys, key)
            if node.keys[index : index + 1] == [key]:
                return node.values[index]
            link = node.subtrees[index]
        raise BadProof("the repo's tree is too deep")

    def under(self, prefix: bytes) -> Iterator[tuple[bytes, bytes]]:
        """Yields every key that starts with `prefix`, with its value, in no set order."""
        waiting, seen = [self._root], set()
        while waiting:
            link = waiting.pop()
            # Shared subtrees would let a small file stand for a tree of any size.
            if link in seen:
                raise BadProof("the repo's tree links to one node twice")
            seen.add(link)
            node = self._node(link)
            start, end = bisect_left(node.keys, prefix), bisect_left(node.keys, prefix + b"\xff")
            yield from zip(node.keys[start:end], node.values[start:end], strict=True)
            waiting.extend(filter(None, node.subtrees[start : end + 1]))

    def _node(self, link: bytes) -> _Node:
        if link not in self._nodes:
            self._nodes[link] = _read_node(self._car.decoded(link))
        return self._nodes[link]


def _read_node(block: object) -> _Node:
    malformed = BadProof("a node of the repo's tree is malformed")
    match block:
        case {"l": bytes() | None as left, "e": list(entries)} if len(entries) <= _MAX_ENTRIES:
            node = _Node([], [], [left])
        case _:
            raise malformed
    previous = b""
    for entry in entries:
        match entry:
            case {"p": int(shared), "k": bytes(rest), "v": bytes(value), "t": bytes() | None as right}:
                key = previous[:shared] + rest
            case _:
                raise malformed
        if not (0 <= shared <= len(previous) and previous < key and len(key) <= _MAX_KEY_LENGTH and is_cid(value)):
            raise malformed
        node.keys.append(key)
        node.values.append(value)
        node.subtrees.append(right)
        previous = key
    if len(set(map(key_height, node.keys))) > 1:
        raise malformed
    return node
