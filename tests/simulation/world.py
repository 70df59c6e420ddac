"""The real worker among simulated hosts. Each action that a history can name is a method of `World`."""

import asyncio
import base64
import copy
import math
import os
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import UTC, datetime

import libipld

from tests.simulation.editor import Editor
from tests.simulation.evidence import RunEvidence, SimulatedAuthor, Version
from tests.simulation.history import HOUR
from tests.simulation.hosts import AuthorsHost, Plc, SitesHost, now
from tests.simulation.model import Model
from tests.simulation.relay import SimulatedRelay
from tests.simulation.virtual_time import START
from tests.support.puzzles import COLLECTION, PUBLICATIONS, record
from tests.support.repo import cid_for, tid_at
from tests.support.scripted.network import listening
from tests.support.site import TOKEN, toml
from worker.daemon.main import work
from worker.runtime.tasks import stop
from worker.runtime.timing import Timing
from worker.settings import load_settings

# Only the waits that poll are stretched. That spares CPU, and shows up a loop that nothing wakes.
TIMING = Timing(
    sweep=HOUR,
    poll_interval=HOUR,
    heartbeat_interval=HOUR,
    cursor_interval=600,
    erase_interval=HOUR,
    warning_interval=HOUR,
    source_idle=1200,
)


class World:
    def __init__(self, history, folder, database_url=None):
        """With the URL of a PostgreSQL database, the worker has a standby, which takes over when it stops."""
        self._history, self._folder, self._database_url = history, folder, database_url
        self.evidence = RunEvidence()
        self.model = Model(self.evidence, history.unconfirmed_wait or math.inf, now)
        self._commits = defaultdict(list)
        self._plc, self._relay = Plc(self.evidence), SimulatedRelay(self.evidence, history.source == "jetstream")
        self._hosts = [AuthorsHost(self.evidence, kind, self._emit, self._commits) for kind in history.hosts]
        self._sites_host = SitesHost(self.evidence, self._site_committed)
        self._site = self._sites_host.pds.create("site.test", "password")
        self._accounts, self._homes = [], list(history.homes)
        self._public, self._files_seen = folder / "public", set()
        self._worker = self._standby = None
        self._origins = {}  # of each worker's API
        self.editor = Editor(self.evidence, self.model, lambda: self._origins.get(self._standby or self._worker))

    async def __aenter__(self):
        self._stack = AsyncExitStack()
        for host in (self._plc, self._relay, self._sites_host, *self._hosts):
            host.url = await self._stack.enter_async_context(listening(host.handle))
        for number, home in enumerate(self._homes):
            did = "did:plc:" + base64.b32encode(b"%15d" % self._history.seed).decode().lower()[:-1] + "abcdefgh"[number]
            self.evidence.authors[did] = SimulatedAuthor(did)
            self._accounts.append(self._hosts[home].pds.create(f"author{number}.test", "password", did))
            self._note_commit(number, {})
            self._register(number)
        self.evidence.reviewed = {self._accounts[author].did for author in self._history.reviewed}
        self._public.mkdir()
        asyncio.get_running_loop().after_job = self._look_at_files
        self._start()
        await self._add_standby()
        return self

    async def __aexit__(self, *_):
        await self._stop()
        if self._standby:
            await stop(self._standby)
        await self._stack.aclose()

    def outputs(self):
        """Returns the public forms in each output, by name."""
        records = {path.partition("/")[2]: libipld.decode_dag_cbor(b) for path, b in self._site.head.records.items()}
        return {
            "directory": {file.stem: file.read_text("utf-8") for file in self._public.iterdir()},
            "site's repo": {rkey: value["ipuz"] for rkey, value in records.items()},
        }

    def logged(self, line):
        # The worker's own task logs this line.
        if line["event"] == "worker.started":
            self._origins[asyncio.current_task()] = f"http://{line['listen']}"
        self.model.logged(line)

    # What authors do. An author whose account is not active can write nothing.

    async def put(self, author, rkey, due):
        title = f"author{author}/{rkey}#{len(self.evidence.versions) // 2}"
        version = Version(self._uri(author, rkey), title, due)
        value = record(title, datetime.fromtimestamp(START + due, UTC))
        cid = libipld.encode_cid(cid_for(libipld.encode_dag_cbor(value)))
        self.evidence.versions |= {title: version, cid: version}
        self._write(author, f"{COLLECTION}/{rkey}", value, {version.uri: version})

    async def edit(self, author, rkey):
        if version := self._truth(author).records.get(self._uri(author, rkey)):
            await self.put(author, rkey, version.due)

    async def delete(self, author, rkey):
        self._write(author, f"{COLLECTION}/{rkey}", None, {self._uri(author, rkey): None})

    async def like(self, author):
        self._write(author, "app.example.like/latest", {"at": str(now())}, {})

    async def set_status(self, author, status):
        if self._accounts[author].status != "deleted":
            self._truth(author).active = not status
            self._accounts[author].set_status(status)

    async def rotate_key(self, author):
        self._accounts[author].rotate_key()
        self._note_commit(author, {})
        self._register(author)

    async def tombstone(self, author):
        self._truth(author).tombstoned = True
        self._emit("#identity", {"did": self._accounts[author].did})

    async def move(self, author, host, seconds):
        """The old host serves its stale copy for `seconds`, and then says that the account is deactivated."""
        account, old_host = self._accounts[author], self._hosts[self._homes[author]]
        left_behind = old_host.pds.accounts[account.did] = copy.copy(account)
        self._homes[author], self._hosts[host].pds.accounts[account.did] = host, account
        self._register(author)
        account.announce()
        await asyncio.sleep(seconds)
        left_behind.status = "deactivated"

    # What the site does.

    async def approve(self, author, rkey):
        if version := self._truth(author).records.get(self._uri(author, rkey)):
            await self.editor.approve(version, self._cid(version))

    async def release(self, author, rkey, due):
        """Orders out the last version that was due then, which its author may have changed since."""
        versions = [v for v in self.evidence.versions.values() if (v.uri, v.due) == (self._uri(author, rkey), due)]
        if versions:
            await self.editor.release(versions[-1], self._cid(versions[-1]))

    async def overrule_false_announcements(self):
        for version in self.model.falsely_announced():
            await self.editor.release(version, self._cid(version))

    async def set_takedown(self, author, rkey, down):
        await self.editor.set_takedown(self._uri(author, rkey) if rkey else self._accounts[author].did, down)

    async def read_feed(self):
        await self.editor.read_feed()

    # What the relay and the other hosts do.

    async def moderate(self, author, status):
        truth = self._truth(author)
        truth.moderated = bool(status)
        self._emit("#account", {"did": truth.did, "active": not status} | ({"status": status} if status else {}))

    async def lie(self, author, rkey, with_rev):
        account, op = self._accounts[author], {"action": "update", "path": f"{COLLECTION}/{rkey}"}
        rev = tid_at(datetime.now(UTC), later_than=account.head.rev) if with_rev else None
        self._emit("#commit", {"repo": account.did, "rev": rev, "since": account.head.rev, "ops": [op], "blocks": b"?"})

    async def host_fault(self, author, **fault):
        self._hosts[self._homes[author]].add_fault(**fault)

    async def plc_fault(self, **fault):
        self._plc.add_fault(**fault)

    async def relay_fault(self, **fault):
        self._relay.add_fault(**fault)

    async def site_fault(self, **fault):
        self._sites_host.add_fault(**fault)

    async def expire_login(self):
        self._sites_host.pds.expire_logins()

    # What happens on the worker's machine. One of these that comes during another of its kind is left out.

    async def directory_fault(self, seconds):
        if self._public.is_dir():
            aside = self._public.rename(self._folder / "aside")
            self._public.touch()
            await asyncio.sleep(seconds)
            self._public.unlink()
            aside.rename(self._public)

    async def restart(self, seconds):
        if self._database_url:
            await self._fail_over()
        elif self._worker:
            await self._stop()
            await asyncio.sleep(seconds)
            self._start()

    async def crash(self, seconds):
        """Stops the worker, and takes back whatever it wrote to its database while it stopped."""
        if self._database_url:
            await self._fail_over()
        elif self._worker:
            files = [self._folder / "data" / name for name in ("worker.db", "worker.db-wal")]
            as_it_died = {file: file.read_bytes() for file in files if file.exists()}
            await self._stop()
            for file in self._folder.glob("data/worker.db-*"):
                file.unlink()
            for file, content in as_it_died.items():
                file.write_bytes(content)
            await asyncio.sleep(seconds)
            self._start()

    async def pause(self, seconds):
        """Suspends the machine. What was to happen meanwhile happens as it wakes, in order."""
        loop = asyncio.get_running_loop()
        # The model times a release by its log line, so the pause must not come between the two.
        while loop.jobs:
            await asyncio.sleep(0.01)
        loop.advance(seconds)

    async def _fail_over(self):
        if self._worker and self._standby:
            await self._stop()
            self._worker, self._standby = self._standby, None
            self.evidence.starts.append(now())
            await self._add_standby()

    async def _add_standby(self):
        if self._database_url:
            await asyncio.sleep(20)  # by then the other worker leads
            self._standby = self._launch()

    def _start(self):
        self.evidence.starts.append(now())
        self._worker = self._launch()

    def _launch(self):
        relay = self._relay.url
        settings = {
            "authors": {"allow": list(self.evidence.authors), "review": sorted(self.evidence.reviewed)},
            "database": {"url": self._database_url},
            "source": {
                "kind": self._history.source,
                "url": relay.replace("http", "ws"),
                "relay_url": relay,
                "plc_url": self._plc.url,
                "allow_private_hosts": True,
            },
            "sealing": {"required": False},
            "publish": {
                "directory": str(self._public),
                "unconfirmed_wait": self._history.unconfirmed_wait,  # None leaves the default
                "pds": {"url": self._sites_host.url, "identifier": self._site.handle, "password": self._site.password},
            },
            "api": {"listen": "127.0.0.1:0", "token": TOKEN},
        }
        config = self._folder / "worker.toml"
        config.write_text(toml(settings))
        # Only by polling does a leader learn of what its standby has recorded.
        timing = replace(TIMING, poll_interval=30, lock_interval=15) if self._database_url else TIMING
        worker = asyncio.create_task(work(load_settings(config), timing))
        worker.add_done_callback(self._worker_ended)
        return worker

    async def _stop(self):
        if worker := self._worker:
            self._worker = None
            self.model.stopped()
            self.evidence.stops.append(now())
            worker.cancel()
            await asyncio.wait([worker])

    def _worker_ended(self, task):
        if not task.cancelled():
            error = task.exception()
            self.model.violated(f"the worker stopped: {error!r}, from {getattr(error, 'cause', None)!r}")

    def _truth(self, author):
        return self.evidence.authors[self._accounts[author].did]

    def _cid(self, version):
        (cid,) = (name for name, found in self.evidence.versions.items() if found == version and "#" not in name)
        return cid

    def _uri(self, author, rkey):
        return f"at://{self._accounts[author].did}/{COLLECTION}/{rkey}"

    def _emit(self, kind, body):
        self._relay.stream.emit(kind, body)

    def _register(self, author):
        account = self._accounts[author]
        self._plc.documents[account.did] = account.document(self._hosts[self._homes[author]].url)

    def _write(self, author, path, value, changes):
        if self._truth(author).active and self._accounts[author].write([(path, value)]):
            self._note_commit(author, changes)

    def _note_commit(self, author, changes):
        truth, head = self._truth(author), self._accounts[author].head
        records = (truth.records if truth.commits else {}) | changes
        truth.commits[head.rev] = {uri: version for uri, version in records.items() if version}
        truth.changed_at |= dict.fromkeys(changes, head.rev)
        self._commits[truth.did].append((now(), head))

    def _site_committed(self, _, body):
        for op in body.get("ops", ()):
            if op["cid"]:
                form = libipld.decode_dag_cbor(self._site.head.records[op["path"]])["ipuz"]
                self.model.written("site's repo", op["path"].removeprefix(f"{PUBLICATIONS}/"), form)

    def _look_at_files(self):
        if self._public.is_dir():
            # A file is replaced whole, so each write has a new inode.
            files = {(entry.name, entry.inode()) for entry in os.scandir(self._public)}
            for name, _ in files - self._files_seen:
                self.model.written("directory", name.removesuffix(".ipuz"), (self._public / name).read_text("utf-8"))
            self._files_seen = files
