"""A throwaway PostgreSQL cluster on loopback."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg

from deploy.local_network import ROOT, free_port


class Postgres:
    """One server. `options` say how to run its programs."""

    def __init__(self, programs, options):
        self.programs, self._options = programs, options
        self.port = free_port()
        self._data = f"data-{self.port}"
        self._server = None

    def run(self, program, *arguments):
        subprocess.run([self.programs / program, "-D", self._data, *arguments], check=True, **self._options)

    def start(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port)]
        command = [self.programs / "postgres", "-D", self._data, *address, "-k", "", "-F"]
        self._server = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._options)
        while subprocess.run([self.programs / "pg_isready", "-q", *address]).returncode:
            assert self._server.poll() is None, "PostgreSQL did not start"
            time.sleep(0.05)

    def stop(self, how=signal.SIGQUIT):
        if self._server:
            self._server.send_signal(how)
            self._server.wait()

    @contextmanager
    def another(self, *, replica=False):
        """Runs a new server beside this one: an empty one, or a streaming replica of this one."""
        other = Postgres(self.programs, self._options)
        if replica:
            other.run("pg_basebackup", "-d", self.url("postgres"), "-R", "--checkpoint=fast", "--no-sync")
        else:
            other.run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        try:
            other.start()
            yield other
        finally:
            other.stop()

    def url(self, name, port=None):
        return f"postgresql://postgres:hunter2@127.0.0.1:{port or self.port}/{name}"

    async def new_database(self):
        name = f"t{uuid.uuid4().hex}"
        await execute(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)


async def execute(url, statement):
    async with await psycopg.AsyncConnection.connect(url, autocommit=True) as connection:
        cursor = await connection.execute(statement)
        return await cursor.fetchall() if cursor.description else []


@contextmanager
def postgres_cluster():
    with tempfile.TemporaryDirectory() as scratch:
        prefix, options = ROOT / ".tools/postgres", {"cwd": scratch, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root, and another user may be shut out of the checkout. A copy would not
            # do: its programs hold the path that they were installed to.
            prefix = Path(scratch, "postgres")
            subprocess.run([sys.executable, "-m", "deploy.install_tool", "postgres", prefix], cwd=ROOT, check=True)
            shutil.chown(scratch, "nobody")
            options |= {"user": "nobody", "env": {"PATH": os.defpath}}
        with Postgres(prefix / "bin", options).another() as server:
            yield server
