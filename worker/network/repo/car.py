"""Reads a CAR file block by block, and checks each block's hash.

libipld's own reader checks no hash, and refuses a whole file for one record that it cannot decode.
"""

import hashlib
from typing import Any

import libipld

from worker.runtime.errors import BadProof, IncompleteProof

_CID_PREFIX = b"\x01\x71\x12\x20"  # version 1, DAG-CBOR, SHA-256, 32 bytes
_CID_LENGTH = 36
# Decoding can take seventy times a block's size in memory. Commits and the nodes of a tree are a few kilobytes.
_MAX_DECODED_BYTES = 128_000
_MAX_BLOCKS = 500_000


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
