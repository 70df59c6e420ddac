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
    def __init__(self, port, programs):
        self.port, self.programs = port, programs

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
        programs, port = prefix / "bin", free_port()
        initdb = [
            programs / "initdb",
            "-D",
            "data",
            "-U",
            "postgres",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run(initdb, check=True, **options)
        command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as server:
            try:
                while subprocess.run([programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]).returncode:
                    assert server.poll() is None, "PostgreSQL did not start"
                    time.sleep(0.05)
                yield Postgres(port, programs)
            finally:
                server.send_signal(signal.SIGQUIT)
