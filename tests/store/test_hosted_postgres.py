"""PostgreSQL as hosts hand it out: URLs with options, TLS, and connection poolers."""

import json
import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import trustme
from sqlalchemy import text

from tests.support.pooler import TransactionPooler
from tests.support.postgres import execute
from tests.support.waiting import eventually
from worker.runtime.errors import Deposed, SetupError, WorkerError
from worker.settings import load_settings
from worker.store.database import Database
from worker.store.engines import libpq_options
from worker.store.leadership import check_lock, try_to_lead
from worker.store.schema import migrate


async def ask(url, query):
    async with Database.at(url) as database:
        return await database.read(lambda session: session.scalar(text(query)))


@pytest.fixture
async def url(postgres):
    return await postgres.new_database()


@pytest.fixture
async def secure_url(postgres, url, tmp_path):
    """For a user whom the server takes only over TLS, with a SCRAM password. The authority is in ca.pem."""
    name, folder = urlsplit(url).path[1:], Path(await ask(url, "SHOW data_directory"))
    authority, rules = trustme.CA(), folder / "pg_hba.conf"
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    certificate = authority.issue_cert("localhost")
    for file, content in (("server.crt", certificate.cert_chain_pems[0]), ("server.key", certificate.private_key_pem)):
        content.write_to_path(folder / file)
        (folder / file).chmod(0o600)
        os.chown(folder / file, folder.stat().st_uid, -1)
    rules.write_text(f"hostssl all {name} all scram-sha-256\nhost all {name} all reject\n{rules.read_text()}")

    async def set_tls(state):
        await execute(url, f"ALTER SYSTEM SET ssl = {state}")
        await execute(url, "SELECT pg_reload_conf()")
        await eventually(lambda: ask(url, "SHOW ssl"), state)

    await execute(url, f"CREATE USER {name} PASSWORD 'hunter2'")
    await execute(url, f"ALTER DATABASE {name} OWNER TO {name}")
    await set_tls("on")
    yield f"postgresql://{name}:hunter2@localhost:{postgres.port}/{name}?hostaddr=127.0.0.1"
    await set_tls("off")


async def test_a_worker_runs_over_verified_tls_with_libpqs_options(site, secure_url, url, tmp_path):
    options = f"sslmode=verify-full&sslrootcert={tmp_path}/ca.pem&channel_binding=require&connect_timeout=10"
    await site.start({"database.url": f"{secure_url}&{options}&keepalives=1&keepalives_idle=30"})
    await site.publish()
    leader = "SELECT ssl FROM pg_stat_ssl JOIN pg_locks USING (pid) WHERE locktype = 'advisory' AND granted"
    assert await ask(url, f"{leader} AND database = (SELECT oid FROM pg_database WHERE datname = current_database())")
    status, out, _ = await site.command("doctor")
    assert status == 0, out
    await site.close()


async def test_a_fault_of_tls_is_named(secure_url, tmp_path):
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    verified = f"{secure_url}&sslmode=verify-full&sslrootcert={tmp_path}"
    for faulty, message in {
        f"{verified}/other.pem": "certificate is bad: .* no authority in sslrootcert",
        f"{verified}/missing.pem": "set sslrootcert to the path",
        f"{verified}/ca.pem".replace("localhost", "127.0.0.1"): "certificate is bad: it is another host's",
        f"{secure_url}&sslmode=disable": "set sslmode=require",
    }.items():
        with pytest.raises(WorkerError, match=message):
            await ask(faulty, "SELECT 1")


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("sslmod=hunter2", "sslmod is not an option of libpq"),
        ("options=-c%20sslmod%3Dhunter2", "sslmod is not a setting of the server"),
        ("sslmode=hunter2", "the option sslmode has a value"),
        ("keepalives=hunter2", "the option keepalives has a value"),
        ("options=-c%20statement_timeout%3Dhunter2", "the option statement_timeout has a value"),
        ("connect_timeout=hunter2", "connect_timeout in database.url is not a number"),
        ("sslmode=require", "the server has no TLS"),
        ("ssl=true", "the server has no TLS"),
        ("channel_binding=require", "channel_binding requires TLS"),
        ("hunter2", "database.url is not of the form"),
    ],
)
async def test_an_option_that_does_not_work_is_named_without_its_value(url, option, message):
    with pytest.raises(WorkerError, match=message) as raised:
        await ask(f"{url}?{option}", "SELECT 1")
    assert "hunter2" not in str(raised.value)


async def test_settings_of_the_server_go_in_the_option_that_the_refusal_names(url):
    with pytest.raises(SetupError, match="search_path is not an option") as raised:
        await ask(f"{url}?search_path=one", "SELECT 1")
    advised = str(raised.value).rpartition(" ")[2].replace("VALUE", "one")
    assert await ask(f"{url}?{advised}", "SHOW search_path") == "one"


@pytest.mark.parametrize(
    ("given", "options"),
    [
        ("postgres://u:a%20b%2F?#[@h:1/d", {"user": "u", "password": "a b/?#[", "host": "h", "port": "1"}),
        ("postgresql://[::1]:1,h/d", {"host": "::1,h", "port": "1,"}),
        ("postgresql://%2Frun%2Fpg/d", {"host": "/run/pg"}),
        ("postgresql://u@h/d?user=other&password=a+b", {"user": "other", "password": "a+b", "host": "h"}),
        ("postgresql:///d", {}),
    ],
)
def test_a_url_means_what_libpq_says(given, options, monkeypatch):
    monkeypatch.delenv("PGCONNECT_TIMEOUT", raising=False)
    wanted = "read-write" if "," in given else "primary"
    defaults = {"connect_timeout": "5", "client_encoding": "utf8", "target_session_attrs": wanted}
    assert libpq_options(given) == options | {"dbname": "d"} | defaults


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("@h?database=d", "write dbname"),
        ("@h/d?sslmode=verify_full", "as in verify-full"),
        ("@h/d?ssl_min_protocol_version=TLSv1_2", "as in TLSv1.2"),
        ("@h/d?ssl_max_protocol_version=TLSv1_3", "as in TLSv1.3"),
        ("@/d?host=/run/pg/.s.PGSQL.7", "the socket's folder as host"),
        ("@/d?host=h:7", "host=HOST&port=PORT"),
        ("@h/d?options=-c+lock_timeout%3D7s", "each space in options as %20"),
        ("@h/d?password=a&hunter2=b", "& as %26"),
        ("@/d?host=a:1,b:2", "host=HOST&port=PORT"),
        ("@h/d?sslmode=verify-full&ssl=true", "remove ssl=true"),
        ("@h/d?options=-csearch_path=x", "= as %3D"),
        ("@h/d?password=a@b?hunter2=c&z=1", "@ as %40"),
        ("?user=me@srv&password=hunter2", "@ as %40"),
        ("%@h/d", "% as %25"),
        (" a@h/d", "a space as %20"),
        ("/x@127.0.0.1/d", "/ as %2F"),
        ("@hunter2@127.0.0.1/d", "@ as %40"),
        ("@a..b/d", "is not of the form"),
        ("@127.0.0.1/d%00", "is not of the form"),
        ("%FF@127.0.0.1/d", "is not of the form"),
    ],
)
def test_a_spelling_that_libpq_does_not_read_is_refused_with_the_right_one_and_without_the_password(rest, message):
    with pytest.raises(SetupError, match=message) as raised:
        libpq_options(f"postgresql://u:hunter2{rest}")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("url", ["postgresql+asyncpg://u:hunter2@h/d", "sqlite+aiosqlite:///hunter2.db"])
def test_a_url_that_names_a_driver_is_refused_with_the_right_scheme(url, monkeypatch):
    monkeypatch.setenv("PUZZLING_DATABASE__URL", url)
    with pytest.raises(SetupError, match=r"starts postgresql:// or sqlite:///, with no driver") as raised:
        load_settings(None, without_authors=True)
    assert "hunter2" not in str(raised.value)


async def test_a_leader_whose_connection_answers_but_has_lost_the_lock_is_deposed(url):
    async with Database.at(url) as database, Database.at(url) as other:
        await migrate(database)
        assert await try_to_lead(database)
        await database.write(check_lock)
        await database.write(lambda session: session.execute(text("SELECT pg_advisory_unlock_all()")))
        assert await try_to_lead(other)
        with pytest.raises(Deposed):
            await database.write(check_lock)


async def test_doctor_and_run_refuse_a_transaction_pooler(site, postgres, url):
    async with TransactionPooler(postgres.port) as pooler:
        pooled = postgres.url(urlsplit(url).path[1:], pooler.port)
        site.settings["database.url"] = f"{pooled}?sslmode=disable&gssencmode=disable"
        status, out, _ = await site.command("doctor", "--json")
        (failed,) = (line for line in map(json.loads, out.splitlines()) if line["result"] == "failed")
        assert (status, failed["trial"]) == (1, "database")
        assert "pooler in transaction mode" in failed["detail"]
        status, _, err = await site.command("run")
        assert (status, json.loads(err)["error"]) == (2, failed["detail"])
