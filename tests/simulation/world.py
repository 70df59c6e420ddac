"""The real worker among simulated hosts. Each action that a history can name is a method of `World`."""

import asyncio
import base64
import copy
import json
import math
import os
import shutil
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

import libipld

from tests.simulation.editor import Editor
from tests.simulation.evidence import RunEvidence, SimulatedAuthor, Version
from tests.simulation.history import HOUR, MINUTE
from tests.simulation.hosts import AuthorsHost, Plc, SitesHost, now
from tests.simulation.model import Model
from tests.simulation.public import LATE_WRITE
from tests.simulation.relay import SimulatedRelay
from tests.simulation.rule import REACTION
from tests.simulation.virtual_time import START
from tests.support.puzzles import COLLECTION, PUBLICATIONS, clue, record
from tests.support.repo import cid_for, tid_at
from tests.support.scripted.network import listening
from tests.support.site import TOKEN, toml
from worker.backup.archive import back_up, open_archive
from worker.backup.restore import load_archive
from worker.daemon.main import work
from worker.daemon.reload import Reloads
from worker.runtime.tasks import stop
from worker.runtime.timing import Timing
from worker.settings import load_settings
from worker.settings.key_file import read_keys
from worker.state.takedown_file import read_takedown_file
from worker.store.database import Database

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
CLUES = [
    clue("a", "Of Burkina Faso", "Ouagadougou", explanation="In the Sahel.") | {"us.puzzling:alternates": ["Wagadugu"]},
    clue("b", "Of Bhutan", "Thimphu"),
]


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
        self.choices = history.choices
        self._files_seen = {"directory": set(), "other directory": set()}
        self._archives, self._backing_up = [], False
        self._reloads, self._reloading, self._reloaded = {}, asyncio.Lock(), 0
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
        self._loosen(self.choices)
        self.model.reviewing(self._dids(self.choices.reviewed))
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
        """Returns the public forms in each output that is in use, by name."""
        records = {path.partition("/")[2]: libipld.decode_dag_cbor(b) for path, b in self._site.head.records.items()}
        forms = {"site's repo": {rkey: value["ipuz"] for rkey, value in records.items()}}
        for name in self._files_seen:
            forms[name] = {file.stem: file.read_text("utf-8") for file in (self._folder / name).glob("*.ipuz")}
        return {name: forms[name] for name in sorted(self.choices.outputs)}

    def compare_directories(self):
        for name in self._files_seen:
            if name == self.choices.directory:
                self.model.public.compare_listings(name, self._listings(name), settled=True)
            else:
                self.model.compare_former(name)

    def logged(self, line):
        # The worker's own task logs this line.
        if line["event"] == "worker.started":
            self._origins[asyncio.current_task()] = f"http://{line['listen']}"
        self._reloaded += line["event"] == "settings.reloaded"
        self.model.logged(line)

    # What authors do. An author whose account is not active can write nothing.

    async def put(self, author, rkey, due):
        title = f"author{author}/{rkey}#{len(self.evidence.versions) // 2}"
        version = Version(self._uri(author, rkey), title, due)
        value = record(title, datetime.fromtimestamp(START + due, UTC), clues=CLUES)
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

    async def finish_recovery(self):
        """Approves again what may have lost its approval, and releases what a restore has kept down."""
        versions = [version for author in self.evidence.authors.values() for version in author.records.values()]
        for version in versions if self.evidence.recovered_at else ():
            if version.author in self.evidence.reviewed:
                await self.editor.approve(version, self._cid(version))
        await asyncio.sleep(MINUTE)
        for version in versions:
            if version.uri in self.model.may_be_removed:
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
        public = self._folder / (self.choices.directory or "directory")
        if public.is_dir():
            aside = public.rename(f"{public} aside")
            public.touch()
            await asyncio.sleep(seconds)
            public.unlink()
            aside.rename(public)

    async def back_up(self):
        if self._worker in self._origins and not self._backing_up:
            self._backing_up, settings = True, load_settings(self._write_settings())
            async with Database.at(settings.database_url) as database:
                archive = await back_up(database, settings.key_file, self._folder / f"backup{len(self._archives)}")
            self._archives.append(archive)
            self.model.backed_up(archive)
            self._backing_up = False

    async def restore(self, age, lose_directory, seconds):
        """Loses the database, and restores the backup that is `age` before the last, if there is one."""
        if not self._may_stop:
            return
        await self._stop()
        await asyncio.sleep(0.1)  # for a write to an output that was under way
        for file in self._folder.glob("data/worker.db*"):
            file.unlink()
        if lose_directory and (name := self.choices.directory) and (self._folder / name).is_dir():
            shutil.rmtree(self._folder / name)
            self._files_seen[name], self.model.public.held[name] = set(), {}
        archive = None if age is None or age >= len(self._archives) else self._archives[-1 - age]
        if archive:
            settings = load_settings(self._write_settings())
            keys, takedowns = read_keys(settings.key_file), read_takedown_file(settings.takedown_file)
            with open_archive(archive) as opened:
                async with Database.at(settings.database_url) as database:
                    await database.write(load_archive, opened, settings.key_file, keys, takedowns)
        await asyncio.sleep(seconds)
        self.model.recovered(archive, self.choices.outputs)
        self._start()

    async def reload(self, choices):
        """Changes the settings, and reloads the leader but not its standby."""
        async with self._reloading:
            self._loosen(choices)
            self.choices, reloaded = choices, None
            self._write_settings()
            while reloaded is None or reloaded is not self._worker:
                while (reloaded := self._worker) is None:
                    await asyncio.sleep(5)
                before = self._reloaded
                self._reloads[reloaded].requested.set()
                while self._reloaded == before and reloaded is self._worker:
                    await asyncio.sleep(0.05)
                await asyncio.sleep(REACTION)
            self.model.reviewing(self._dids(choices.reviewed))
            self.evidence.denied = {did: self.evidence.denied.get(did, now()) for did in self._dids(choices.denied)}
            for did in self._dids(set(range(len(self._accounts))) - choices.denied):
                if self.evidence.barred_until.get((did, "denial")) == math.inf:
                    self.evidence.barred_until[did, "denial"] = now()
            await asyncio.sleep(LATE_WRITE)
            self.model.public.may_explain = choices.outputs if choices.explanations else set()

    async def restart(self, seconds):
        if self._database_url:
            await self._fail_over()
        elif self._may_stop:
            await self._stop()
            await asyncio.sleep(seconds)
            self._start()

    async def crash(self, seconds):
        """Stops the worker, and takes back whatever it wrote to its database while it stopped."""
        if self._database_url:
            await self._fail_over()
        elif self._may_stop:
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

    @property
    def _may_stop(self):
        return self._worker and not self._backing_up

    def _loosen(self, choices):
        """Tells the model of what new settings allow. What they forbid counts only once they have been loaded."""
        evidence, denied = self.evidence, self._dids(choices.denied)
        evidence.denied = {did: since for did, since in evidence.denied.items() if did in denied}
        evidence.barred_until |= {(did, "denial"): math.inf for did in denied}
        evidence.reviewed &= set(self._dids(choices.reviewed))
        self.model.public.may_explain |= choices.outputs if choices.explanations else set()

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
        reloads = Reloads(partial(load_settings, self._write_settings()))
        # Only by polling does a leader learn of what its standby has recorded.
        timing = replace(TIMING, poll_interval=30, lock_interval=15) if self._database_url else TIMING
        worker = asyncio.create_task(work(reloads.load(), timing, reloads))
        worker.add_done_callback(self._worker_ended)
        self._reloads[worker] = reloads
        return worker

    def _write_settings(self):
        relay, choices = self._relay.url, self.choices
        account = {"url": self._sites_host.url, "identifier": self._site.handle, "password": self._site.password}
        settings = {
            "authors": {
                "allow": list(self.evidence.authors),
                "deny": self._dids(choices.denied),
                "review": self._dids(choices.reviewed),
            },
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
                "directory": choices.directory or False,
                "keep_explanations": choices.explanations,
                "unconfirmed_wait": self._history.unconfirmed_wait,  # None leaves the default
                "pds": account if choices.pds else None,
            },
            "api": {"listen": "127.0.0.1:0", "token": TOKEN},
        }
        config = self._folder / "worker.toml"
        config.write_text(toml(settings))
        return config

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

    def _dids(self, authors):
        return [self._accounts[author].did for author in sorted(authors)]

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
            name = op["path"].removeprefix(f"{PUBLICATIONS}/")
            if op["cid"]:
                form = libipld.decode_dag_cbor(self._site.head.records[op["path"]])["ipuz"]
                self.model.written("site's repo", name, form)
            else:
                self.model.public.removed("site's repo", name)

    def _look_at_files(self):
        for output, seen in self._files_seen.items():
            with suppress(FileNotFoundError, NotADirectoryError):
                # A file is replaced whole, so each write has a new inode.
                files = {(entry.name, entry.inode()) for entry in os.scandir(self._folder / output)}
                if files != seen:
                    self._files_changed(output, {name for name, _ in files - seen}, {name for name, _ in files})
                    self._files_seen[output] = files

    def _files_changed(self, output, written, there):
        for name in sorted(name for name in written if name.endswith(".ipuz")):
            self.model.written(output, name.removesuffix(".ipuz"), (self._folder / output / name).read_text("utf-8"))
        for name in [name for name in self.model.public.held[output] if f"{name}.ipuz" not in there]:
            self.model.public.removed(output, name)
        self.model.public.compare_listings(output, self._listings(output), settled=False)

    def _listings(self, output):
        folder = self._folder / output
        return {file.stem: json.loads(file.read_bytes()) for file in (*folder.glob("*.json"), *folder.glob("days/*"))}
