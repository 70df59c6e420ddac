"""Looks keys up in a repo's Merkle search tree."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from cachetools import LRUCache

from worker.network.repo.car import Car, is_cid
from worker.runtime.errors import BadProof

_MAX_KEY_LENGTH = 1024
_MAX_ENTRIES = 1024  # four on average
_MAX_DEPTH = 128
_KEYS_CACHED = 20_000


def key_height(key: bytes) -> int:
    return (256 - int.from_bytes(hashlib.sha256(key).digest()).bit_length()) // 2


@dataclass(frozen=True, slots=True)
class _Node:
    keys: list[bytes]
    values: list[bytes]
    subtrees: list[bytes | None]  # one before each key, and one after the last


class Tree:
    def __init__(self, car: Car, root: bytes) -> None:
        self._car, self._root = car, root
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
