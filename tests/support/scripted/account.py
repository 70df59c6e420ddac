"""An account on the scripted PDS: its repo, its status, and the events that a change to either sends."""

import libipld

from tests.support.repo import Repo, car_file, cid_for, path_to


class Commit:
    """A repo as it stood at one rev."""

    def __init__(self, repo):
        self.rev, self.records = repo.rev, dict(repo.records)
        self.cid, self.blocks = repo.blocks()
        self.tree = libipld.decode_dag_cbor(self.blocks[self.cid])["data"]

    def proof(self, *paths, without=()):
        """Returns a CAR that proves these records or their absence. `without` indexes blocks to leave out of it."""
        cids = [self.cid, *(cid for path in paths for cid in path_to(path.encode(), self.tree, self.blocks))]
        missing = {cids[index] for index in without}
        return car_file(self.cid, {cid: self.blocks[cid] for cid in cids if cid not in missing})

    def car(self):
        return car_file(self.cid, self.blocks)


class HostedAccount:
    def __init__(self, handle, password, emit, did=None):
        self.handle, self.password, self._emit = handle, password, emit
        self._repo = Repo(did)
        self.did = self._repo.did
        self.status = None  # or why it is inactive: "deactivated", "takendown", "suspended" or "deleted"
        self.hidden = set()  # paths of the records that moderators took down
        self.head = Commit(self._repo)

    def document(self, pds):
        return self._repo.document(pds) | {"alsoKnownAs": [f"at://{self.handle}"]}

    def write(self, writes):
        """Commits `(path, record)` pairs, where a record of None deletes. Returns False if they change nothing."""
        records, ops = self._repo.records, []
        for path, record in writes:
            before, after = records.get(path), None if record is None else libipld.encode_dag_cbor(record)
            if after == before:
                continue
            if after is None:
                del records[path]
                self.hidden.discard(path)
            else:
                records[path] = after
            action = "delete" if after is None else "create" if before is None else "update"
            previous = {"prev": cid_for(before)} if before else {}
            ops.append({"action": action, "path": path, "cid": after and cid_for(after)} | previous)
        if ops:
            parent = self._commit()
            body = {"repo": self.did, "rev": self.head.rev, "since": parent.rev, "prevData": parent.tree, "ops": ops}
            proof = self.head.proof(*(op["path"] for op in ops))
            unused = {"tooBig": False, "rebase": False, "blobs": []}
            self._emit("#commit", body | {"commit": self.head.cid, "blocks": proof} | unused)
        return bool(ops)

    def set_status(self, status):
        reactivated = (self.status, status) == ("deactivated", None)
        self.status = status
        self._emit("#account", {"did": self.did, "active": not status} | ({"status": status} if status else {}))
        if reactivated:
            self.announce()

    def rotate_key(self):
        self._repo.rotate_key()
        self._commit()
        self.announce()

    def announce(self):
        self._emit("#identity", {"did": self.did, "handle": self.handle})
        self._emit("#sync", {"did": self.did, "rev": self.head.rev, "blocks": self.head.proof()})

    def _commit(self):
        self._repo.advance()
        parent, self.head = self.head, Commit(self._repo)
        return parent
