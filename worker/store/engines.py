"""What differs between SQLite and PostgreSQL: connecting, upserts, and telling an outage from a bug."""

import os
import re
import sqlite3
from collections.abc import Collection
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from sqlalchemy import URL, Engine, NullPool, create_engine, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError
from sqlalchemy.orm import Session

from worker.runtime.errors import SetupError, describe
from worker.store.models import Base

SQLITE_BUSY_MILLISECONDS = 5000
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
# Read-only, no privilege, and damaged data. psycopg does not class these as operational, but only an operator can help.
_OTHER_OUTAGES = ("25006", "25P03", "42501", "XX001", "XX002")
_ERRORS_OF_CONNECTING = ("OperationalError", "ConnectionTimeout", "ProtocolViolation")
_VALUE_PAST_A_LIMIT = "54"
_HOST = re.compile(r"(?:\[([^\]]+)\]|([^:]*))(?::(\d*))?")
_SETTING = re.compile(r"[A-Za-z_][\w.]*")
_USUAL_HOSTS = "/run/postgresql,/var/run/postgresql,/tmp,localhost"
_ADVICE = {
    r'unrecognized configuration parameter "([\w.]+)"': "{} is not an option of libpq or a setting of the server",
    r"unsupported startup parameter: options": "the connection pooler takes no settings of the server in the URL",
    r"statement pooling mode": "its pooler is in statement mode, and the worker needs a direct address or session mode",
    r"unsupported startup parameter[a-z ]*: ([\w.]+)": "the connection pooler does not take the option {}",
    r'invalid "?(\w+)"? value: ': "the option {} has a value that libpq does not take",
    r'invalid .* for (?:connection option|parameter) "([\w.]+)"': "the option {} has a value that it does not take",
    r"invalid port number": "its port is not a number from 1 to 65535",
    r"connection timeout expired": "the server did not answer within connect_timeout",
    r"root certificate file .* does not exist|could not read root certificate": (
        "no root certificate can be read; set sslrootcert to the path of the host's CA file"
    ),
    r"certificate verify failed": (
        "the server's TLS certificate is bad: it has expired, or no authority in sslrootcert signed it"
    ),
    r"server certificate .* does not match host name": "the server's TLS certificate is bad: it is another host's",
    r"server does not support SSL": "the server has no TLS, which sslmode requires",
    r"channel binding.* required": "channel_binding requires TLS and a SCRAM password, and this connection lacks one",
    r"pg_hba\.conf .*no encryption": "the server refuses this connection without TLS; set sslmode=require",
}


def sqlite_file(url: str) -> Path | None:
    return Path(url.partition(":///")[2]) if url.startswith("sqlite") else None


def make_engine(url: str) -> Engine:
    """Returns an engine without a pool, since each of the store's threads keeps a connection of its own."""
    file = sqlite_file(url)
    return _sqlite_engine(file) if file else _postgres_engine(url)


def upsert(session: Session, model: type[Base]) -> postgresql.Insert | sqlite.Insert:
    """Returns an insert that can say ON CONFLICT."""
    return postgresql.insert(model) if session.get_bind().dialect.name == "postgresql" else sqlite.insert(model)


def is_outage(error: BaseException) -> bool:
    """Says whether the database is at fault, rather than the statement or its values."""
    if not isinstance(error, DBAPIError):
        return isinstance(error, OSError)
    state = getattr(error.orig, "sqlstate", None) or ""
    if state.startswith(_VALUE_PAST_A_LIMIT):
        return False
    damaged_file = type(error.orig) is sqlite3.DatabaseError
    operational = isinstance(error, OperationalError | InterfaceError) or error.connection_invalidated
    return operational or damaged_file or state in _OTHER_OUTAGES


def cause_of(error: BaseException) -> str:
    """Describes a failure. SQLite's messages quote no values; PostgreSQL's can, so only the error's name is given."""
    inner = getattr(error, "orig", None) or error
    if isinstance(inner, sqlite3.Error):
        return str(inner)
    if type(inner).__name__ in _ERRORS_OF_CONNECTING and (advice := advice_on(str(inner))):
        return advice
    if type(inner).__name__ == "OperationalError":
        # libpq's message on a failed connection ends with the cause. What it quotes are names from the URL.
        return re.sub(r'"[^"]*"', "…", re.split(r": +", str(inner).partition("\n")[0])[-1])
    return describe(inner)


def _sqlite_engine(file: Path) -> Engine:
    url = URL.create("sqlite", database=str(file))
    options = {"timeout": SQLITE_BUSY_MILLISECONDS / 1000}
    engine = create_engine(url, hide_parameters=True, poolclass=NullPool, connect_args=options)

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres_engine(url: str) -> Engine:
    try:
        import psycopg
    except ModuleNotFoundError:
        raise SetupError("database.url needs psycopg; install puzzling-worker with its `postgres` extra") from None
    options = libpq_options(url, {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()})
    if not re.fullmatch(r"-?\d+(\.\d*)?", options["connect_timeout"]):
        raise SetupError("connect_timeout in database.url is not a number; give it in seconds")
    return create_engine("postgresql+psycopg://", hide_parameters=True, poolclass=NullPool, connect_args=options)


def libpq_options(url: str, known: Collection[str]) -> dict[str, str]:
    """Returns libpq's options for a URL.

    `known` holds the names of libpq's options. Any other option in the URL is a setting of the server.
    """
    try:
        parts = urlsplit(url)
        given = dict(parse_qsl(parts.query.strip("&"), strict_parsing=True))
    except ValueError:
        raise _malformed() from None
    # libpq would take the options to end at a NUL.
    if "\0" in unquote(url):
        raise _malformed()
    login, _, hosts = parts.netloc.rpartition("@")
    user, _, password = login.partition(":")
    if database := given.pop("database", None):
        given.setdefault("dbname", database)
    if given.get("ssl") == "true":  # JDBC's spelling, which libpq takes in a URL too
        del given["ssl"]
        given.setdefault("sslmode", "require")
    named = {"user": unquote(user), "password": unquote(password), "dbname": unquote(parts.path[1:])}
    named |= _hosts_and_ports(hosts or given.get("host", ""), quoted=bool(hosts))

    options = {name: value for name, value in given.items() if name in known}
    options |= {name: value for name, value in named.items() if value}
    settings = [_server_setting(name, value) for name, value in given.items() if name not in known]
    if settings:
        options["options"] = " ".join([options.get("options", ""), *settings]).lstrip()
    for name, separator in (("sslmode", "-"), ("ssl_min_protocol_version", "."), ("ssl_max_protocol_version", ".")):
        if name in options:
            options[name] = options[name].replace("_", separator)
    # Where libpq would look by itself depends on who built it.
    if not any(name in options or f"PG{name.upper()}" in os.environ for name in ("host", "hostaddr", "service")):
        options["host"] = _USUAL_HOSTS
    timeout = os.environ.get("PGCONNECT_TIMEOUT", "5")
    return {"connect_timeout": timeout, **options, "client_encoding": "utf8"}


def advice_on(message: str) -> str | None:
    """Explains an error of connecting, where an option or a certificate is its cause. No value is quoted."""
    for pattern, advice in _ADVICE.items():
        if found := re.search(pattern, message):
            return advice.format(*found.groups())
    return None


def _hosts_and_ports(text: str, *, quoted: bool) -> dict[str, str]:
    hosts, ports = [], []
    for address in text.split(","):
        if found := _HOST.fullmatch(address):
            host, port = found[1] or found[2], found[3] or ""
        elif quoted:
            raise _malformed()
        else:
            host, port = address, ""  # a bare IPv6 address, or a socket's folder with a colon in it
        host = unquote(host) if quoted else host
        if socket := re.fullmatch(r"(/.*)/\.s\.PGSQL\.(\d+)", host):
            host, port = socket.groups()
        if not host.startswith("/") and not _can_be_looked_up(host):
            raise _malformed()
        hosts.append(host)
        ports.append(port)
    return {"host": ",".join(hosts), "port": ",".join(ports) if any(ports) else ""}


def _can_be_looked_up(host: str) -> bool:
    try:
        host.encode("idna")
    except UnicodeError:
        return False
    return True


def _server_setting(name: str, value: str) -> str:
    if not _SETTING.fullmatch(name):
        raise _malformed()
    return f"-c {name}=" + re.sub(r"[\s\\]", r"\\\g<0>", value)


def _malformed() -> SetupError:
    return SetupError(
        "database.url is not of the form postgresql://USER:PASSWORD@HOST:PORT/NAME?OPTION=VALUE; "
        "in a password, write / as %2F, ? as %3F, # as %23 and [ as %5B"
    )


def truncate_write_ahead_log(session: Session) -> None:
    """Empties the log, which holds old copies of pages. If a reader is in the way, it is left for the next time."""
    connection = session.connection()
    # Writes wait while the checkpoint does, so it must not wait long.
    connection.exec_driver_sql("PRAGMA busy_timeout=50")
    try:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout={SQLITE_BUSY_MILLISECONDS}")
