"""A signed repo built in memory, for what the reference PDS will not write or cannot write fast enough."""

import base64
import hashlib
import os
from datetime import UTC, datetime, timedelta

import libipld
from atproto_crypto.did import format_did_key
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils

P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
TID_DIGITS = "234567abcdefghijklmnopqrstuvwxyz"


def tid_at(moment, later_than=""):
    """Names a moment as a rev does. A repo's revs rise even if its clock stands still or goes back."""
    floor = sum(TID_DIGITS.index(digit) << 5 * place for place, digit in enumerate(reversed(later_than)))
    number = max(round(moment.timestamp() * 1e6) << 10, floor + 1)
    return "".join(TID_DIGITS[number >> shift & 31] for shift in range(60, -1, -5))


def random_did():
    return "did:plc:" + base64.b32encode(os.urandom(15)).decode().lower()


def cid_for(block):
    return b"\x01\x71\x12\x20" + hashlib.sha256(block).digest()


def with_length(data):
    prefix, length = b"", len(data)
    while length >= 0x80:
        prefix, length = prefix + bytes([length & 0x7F | 0x80]), length >> 7
    return prefix + bytes([length]) + data


def car_file(root, blocks):
    header = libipld.encode_dag_cbor({"version": 1, "roots": [root]})
    return with_length(header) + b"".join(with_length(cid + block) for cid, block in blocks.items())


def frame(kind, body, **header):
    return libipld.encode_dag_cbor({"op": 1, "t": kind} | header) + libipld.encode_dag_cbor(body)


def commit_frame(did, path, seq=1, **fields):
    op = {"action": "create", "path": path, "cid": cid_for(b"forged")}
    body = {"seq": seq, "repo": did, "rev": tid_at(datetime.now(UTC)), "since": None, "ops": [op], "blocks": b"car"}
    return frame("#commit", body | fields)


def build_tree(leaves, blocks):
    """Returns the root of the search tree of `{key: cid}`, whose nodes it adds to `blocks`."""

    def height(key):
        bits = f"{int.from_bytes(hashlib.sha256(key).digest()):0256b}"
        return (256 - len(bits.lstrip("0"))) // 2

    def node(keys, level):
        runs, own = [[]], []
        for key in keys:
            if heights[key] == level:
                own.append(key)
                runs.append([])
            else:
                runs[-1].append(key)
        links = [node(run, level - 1) if run else None for run in runs]
        entries = []
        for previous, key, link in zip([b"", *own], own, links[1:], strict=False):
            shared = next((n for n, (a, b) in enumerate(zip(previous, key, strict=False)) if a != b), len(previous))
            entries.append({"p": shared, "k": key[shared:], "v": leaves[key], "t": link})
        block = libipld.encode_dag_cbor({"l": links[0], "e": entries})
        blocks[cid_for(block)] = block
        return cid_for(block)

    heights = {key: height(key) for key in leaves}
    return node(sorted(leaves), max(heights.values(), default=0))


def path_to(key, root, blocks):
    """Returns the CIDs that prove `key` or its absence: the nodes from `root` down, then the record if there is one."""
    node, name = libipld.decode_dag_cbor(blocks[root]), b""
    below = node["l"]
    for entry in node["e"]:
        name = name[: entry["p"]] + entry["k"]
        if name == key:
            return [root, entry["v"]]
        if name > key:
            break
        below = entry["t"]
    return [root, *(path_to(key, below, blocks) if below else ())]


def did_document(did, signing_key, pds):
    key = signing_key.removeprefix("did:key:")
    return {
        "id": did,
        "verificationMethod": [
            {"id": f"{did}#atproto", "type": "Multikey", "controller": did, "publicKeyMultibase": key}
        ],
        "service": [{"id": "#atproto_pds", "type": "AtprotoPersonalDataServer", "serviceEndpoint": pds}],
    }


class Repo:
    def __init__(self, did=None):
        self.did = did or random_did()
        self.records = {}
        self.rev = tid_at(datetime.now(UTC))
        self.rotate_key()

    def rotate_key(self):
        self._key = ec.generate_private_key(ec.SECP256R1())
        point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.signing_key = format_did_key("ES256", point)

    def put(self, path, record):
        self.records[path] = record if isinstance(record, bytes) else libipld.encode_dag_cbor(record)
        self.advance()

    def advance(self):
        self.rev = tid_at(datetime.now(UTC), later_than=self.rev)

    def sign(self, message):
        r, s = utils.decode_dss_signature(self._key.sign(message, ec.ECDSA(hashes.SHA256())))
        return r.to_bytes(32) + min(s, P256_ORDER - s).to_bytes(32)

    def signed_blocks(self, blocks, **commit):
        commit = {"did": self.did, "version": 3, "rev": self.rev, "prev": None} | commit
        block = libipld.encode_dag_cbor({"sig": self.sign(libipld.encode_dag_cbor(commit))} | commit)
        return cid_for(block), {cid_for(block): block} | blocks

    def blocks(self, **commit):
        blocks = {cid_for(block): block for block in self.records.values()}
        root = build_tree({path.encode(): cid_for(block) for path, block in self.records.items()}, blocks)
        return self.signed_blocks(blocks, data=root, **commit)

    def car(self, **commit):
        return car_file(*self.blocks(**commit))

    def car_from_the_future(self):
        return self.car(rev=tid_at(datetime.now(UTC) + timedelta(days=1)))

    def document(self, pds):
        return did_document(self.did, self.signing_key, pds)
