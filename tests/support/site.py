"""A site under test: its accounts, its folder, and its workers, in this process or as the real command."""

import asyncio
import json
import logging
import os
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import NamedTemporaryFile

import httpx
from prometheus_client.parser import text_string_to_metric_families

from deploy.local_network import free_port, http_client
from tests.support.forking import Fork, open_stream
from tests.support.puzzles import COLLECTION, PUBLICATIONS, record
from tests.support.waiting import eventually
from worker.daemon import main as daemon
from worker.daemon.reload import Reloads
from worker.puzzles.names import puzzle_id
from worker.runtime.logs import configure_logs
from worker.runtime.tasks import stop
from worker.runtime.timing import Timing
from worker.settings import load_settings
from worker.settings.key_file import read_keys
from worker.store.database import Database
from worker.store.inbox import inbox_size

COMMAND = Path(sys.executable).with_name("puzzling-worker")
FORKING = False  # whether COMMAND is started as a `Fork`; conftest.py turns it on, and the benchmarks leave it off
TOKEN = "the-sites-token-in-every-test"
NO_PDS_OUTPUT = dict.fromkeys(("publish.pds.url", "publish.pds.identifier", "publish.pds.password"))
BRISK = Timing(
    sweep=0.25,
    cursor_interval=0.2,
    heartbeat_interval=0.2,
    reconcile_spacing=0.2,
    reconcile_spread=0.02,
    source_quiet=1,
    first_retry=0.1,
    longest_retry=0.4,
)


def toml(table, prefix=""):
    values = "".join(
        f"{k} = {json.dumps(v).replace('Infinity', 'inf')}\n"
        for k, v in table.items()
        if not isinstance(v, dict | None)
    )
    return values + "".join(
        f"[{prefix}{k}]\n{toml(v, f'{prefix}{k}.')}" for k, v in table.items() if isinstance(v, dict)
    )


def clean_environment(**variables):
    return {name: value for name, value in os.environ.items() if not name.startswith("PUZZLING_")} | variables


async def start_program(arguments, cwd, variables, streams):
    """Starts a program whose standard input, output and error are the files or terminals that `streams` names."""
    arguments, environment = [str(argument) for argument in arguments], clean_environment(**variables)
    if FORKING and arguments[0] == str(COMMAND):
        return Fork(arguments, cwd or Path.cwd(), environment, streams)
    with ExitStack() as stack:
        stdin, stdout, stderr = (stack.enter_context(open_stream(path)) for path in streams)
        return await asyncio.create_subprocess_exec(
            *arguments,
            cwd=cwd,
            env=environment,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            start_new_session=stdin.isatty(),  # or a password would be read from the terminal that runs the tests
        )


async def run_program(*arguments, cwd=None, **variables):
    with NamedTemporaryFile() as out, NamedTemporaryFile() as err:
        process = await start_program(arguments, cwd, variables, (os.devnull, out.name, err.name))
        try:
            await asyncio.wait_for(process.wait(), 240)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        return process.returncode, out.read().decode(), err.read().decode()


class Worker:
    """Talks to a running worker as the site's server does."""

    def __init__(self, config):
        self.config, self.settings = config, load_settings(config)
        self.url = f"http://{self.settings.api.listen}"
        self.http = http_client(base_url=self.url)

    async def get(self, route, token=TOKEN, **params):
        return await self.http.get(f"/xrpc/us.puzzling.{route}", params=params, headers=self._headers(token))

    async def post(self, route, token=TOKEN, **body):
        return await self.http.post(f"/xrpc/us.puzzling.{route}", json=body, headers=self._headers(token))

    async def guess(self, uri, guess, **more):
        reply = (await self.post("checkGuess", uri=uri, guess=guess, **more)).json()
        return reply.get("result") or reply["error"]

    async def status(self, uri):
        return (await self.get("getStatus", uri=uri)).json()

    async def state(self, uri):
        return (await self.status(uri)).get("state")

    async def reaches(self, uri, state):
        await eventually(lambda: self.state(uri), state)

    async def codes(self, uri):
        return {
            problem["code"]
            for problem in (await self.status(uri)).get("problems", ())
            if problem["severity"] == "error"
        }

    async def delivery(self, uri, output):
        return next((d for d in (await self.status(uri)).get("deliveries", ()) if d["output"] == output), {})

    async def delivery_state(self, uri, output):
        return (await self.delivery(uri, output)).get("state")

    async def part(self, name):
        assert self.alive(), "the worker has stopped"
        with suppress(httpx.TransportError):
            return (await self.http.get("/readyz")).json()["parts"].get(name, {}).get("state")

    async def metric(self, name, **labels):
        families = text_string_to_metric_families((await self.http.get("/metrics")).text)
        samples = (sample for family in families for sample in family.samples)
        return sum(s.value for s in samples if s.name == f"puzzling_{name}" and labels.items() <= s.labels.items())

    async def inbox(self):
        async with Database.at(self.settings.database_url) as database:
            return (await database.read(inbox_size))[0]

    async def drained(self):
        await eventually(self.inbox, 0)

    @staticmethod
    def _headers(token):
        return {"Authorization": f"Bearer {token}"} if token else {}


class InProcess(Worker):
    def __init__(self, config, timing):
        super().__init__(config)
        self.reloads = Reloads(lambda: load_settings(config))
        self.task = asyncio.create_task(daemon.work(self.settings, timing, self.reloads))

    def alive(self):
        return not self.task.done() or self.task.result()

    async def stop(self):
        await stop(self.task)
        await self.http.aclose()
        if not self.task.cancelled():
            error = self.task.exception()
            raise getattr(error, "cause", None) or error


class Process(Worker):
    async def launch(self, command=COMMAND, **variables):
        self.log_file = self.config.with_suffix(".log")
        self.log_file.touch()
        arguments, streams = (command, "run", "--config", self.config), (os.devnull, os.devnull, self.log_file)
        self.process = await start_program(arguments, self.config.parent, variables, streams)
        return self

    def alive(self):
        return self.process.returncode is None

    def logs(self):
        return [json.loads(line) for line in self.log_file.read_text().splitlines()]

    async def stop(self, *, kill=False):
        if self.alive():
            self.process.kill() if kill else self.process.terminate()
        await self.http.aclose()
        return await self.process.wait()


class _Lines(logging.Handler):
    def __init__(self, lines):
        super().__init__()
        self.lines = lines
        real = logging.getLogger().handlers[0]
        self.formatter, self.filters = real.formatter, real.filters

    def emit(self, entry):
        self.lines.append(json.loads(self.format(entry)))


def capture_logs():
    configure_logs("debug", "json")
    lines = []
    logging.getLogger().addHandler(_Lines(lines))
    return lines


class Site:
    def __init__(self, network, front, folder, author, account):
        self.network, self.front, self.folder, self.author, self.account = network, front, folder, author, account
        self.workers, self.logs = [], []
        self._markers = 0
        self.settings = {
            "authors.allow": [author.did],
            "source.url": front.socket_url if front else network.firehose,
            "source.plc_url": front.url if front else network.plc,
            "source.allow_private_hosts": True,
            "publish.pds.url": front.url if front else network.pds,
            "publish.pds.identifier": account.handle,
            "publish.pds.password": account.password,
            "sealing.required": False,
            "api.token": TOKEN,
            "log.format": "json",
        }

    def configure(self, changes=None):
        """Changes last, as they do in an operator's file. None removes a setting."""
        self.settings |= changes or {}
        table = {}
        for name, value in ({"api.listen": f"127.0.0.1:{free_port()}"} | self.settings).items():
            *sections, key = name.split(".")
            if value is not None:
                place = table
                for section in sections:
                    place = place.setdefault(section, {})
                place[key] = value
        config = self.folder / f"worker{len(self.workers)}.toml"
        config.write_text(toml(table))
        return config

    async def start(self, changes=None, wait_for="source", **timing):
        return await self._started(InProcess(self.configure(changes), replace(BRISK, **timing)), wait_for)

    async def launch(self, changes=None, wait_for="source", **options):
        return await self._started(await Process(self.configure(changes)).launch(**options), wait_for)

    async def restart(self, changes=None, **options):
        await self.workers[-1].stop()
        return await self.start(changes, **options)

    async def reload(self, changes=None, worker=None):
        """Reloads a worker that runs in this process."""
        worker, before = worker or self.workers[-1], len(self.events("settings.reloaded"))
        self.configure({"api.listen": worker.settings.api.listen} | (changes or {})).replace(worker.config)
        del self.settings["api.listen"]
        worker.settings = load_settings(worker.config)
        worker.reloads.requested.set()
        await eventually(lambda: len(self.events("settings.reloaded")) > before)

    async def _started(self, worker, part):
        self.workers.append(worker)
        if part:
            await eventually(lambda: worker.part(part), "ok")
        return worker

    async def command(self, name, *arguments, **variables):
        config = self.workers[-1].config if self.workers else self.configure()
        return await run_program(COMMAND, name, *arguments, "--config", config, cwd=self.folder, **variables)

    async def close(self):
        for worker in self.workers:
            await worker.stop()

    @property
    def keys(self):
        return read_keys(self.folder / "data/keys.json")

    def uri(self, rkey, did=None):
        return f"at://{did or self.author.did}/{COLLECTION}/{rkey}"

    def file(self, uri):
        return self.folder / "data/public" / f"{puzzle_id(uri)}.ipuz"

    def files(self):
        found = {}
        for file in self.folder.glob("data/public/*.ipuz"):
            with suppress(FileNotFoundError):
                found[file.stem] = file.read_text("utf-8")
        return found

    async def publications(self):
        return await self.account.records(PUBLICATIONS)

    async def forms(self, uri):
        """The public form in the directory, and in the site's repo."""
        in_file = self._form_in_file(uri)
        reply = await self.account.query(
            "repo.getRecord", repo=self.account.did, collection=PUBLICATIONS, rkey=puzzle_id(uri)
        )
        return in_file, reply.json().get("value", {}).get("ipuz")

    def _form_in_file(self, uri):
        with suppress(FileNotFoundError, NotADirectoryError):
            return self.file(uri).read_text("utf-8")

    async def shown(self, uri, field="title"):
        return [form and json.loads(form).get(field) for form in await self.forms(uri)]

    async def shows(self, uri, value, field="title"):
        """Waits until both outputs show this; None for nothing."""
        # The file is far cheaper to ask than the PDS.
        await eventually(lambda: (form := self._form_in_file(uri)) and json.loads(form).get(field), value)
        await eventually(lambda: self.shown(uri, field), [value, value])

    async def publish(self, rkey="p", title="Capitals"):
        uri = await self.author.put(rkey, record(title))
        await self.shows(uri, title)
        return uri

    async def caught_up(self):
        """Sends a puzzle of its own the whole way, so that what was written before it has had its chance."""
        self._markers += 1
        await self.publish(f"marker{self._markers}", "Marker")

    def events(self, name=None, uri=None):
        return [line for line in self.logs if name in (None, line["event"]) and uri in (None, line.get("uri"))]

    def story(self, uri):
        return [line["event"].removeprefix("puzzle.") for line in self.events(uri=uri)]
