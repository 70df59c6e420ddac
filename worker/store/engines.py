"""What differs between SQLite and PostgreSQL: connecting, upserts, and telling an outage from a bug."""

import os
import re
import sqlite3
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from sqlalchemy import Connection, Engine, NullPool, create_engine, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError
from sqlalchemy.orm import Session

from worker.runtime.errors import SetupError, StoreDamaged, StoreError, describe
from worker.store.models import Base
from worker.store.sqlite_files import sqlite_engine

_READ_ONLY = "25006"
_DAMAGED = ("XX001", "XX002")
# psycopg does not class these, or a missing privilege, as operational, but only an operator can help.
_OTHER_OUTAGES = (_READ_ONLY, "25P03", "42501", *_DAMAGED)
_PROTOCOL_VIOLATION = "08P01"  # what a pooler calls its refusals
_VALUE_PAST_A_LIMIT = "54"
_SETTING = re.compile(r"[A-Za-z_][\w.]*")
_CONNECT_TIMEOUT = "5"
_MALFORMED = (
    "database.url is not of the form postgresql://USER:PASSWORD@HOST:PORT/NAME?OPTION=VALUE; "
    "inside each part, write % as %25, / as %2F, @ as %40, & as %26, = as %3D and a space as %20"
)
# Spellings of other drivers, which libpq would refuse in obscure words, or take for something else.
_MISSPELLINGS = (
    ("sslmode", r".*_.*", "write sslmode with a hyphen, as in verify-full"),
    ("ssl_min_protocol_version", r".*_.*", "write ssl_min_protocol_version with a full stop, as in TLSv1.2"),
    ("ssl_max_protocol_version", r".*_.*", "write ssl_max_protocol_version with a full stop, as in TLSv1.3"),
    ("host", r".*/\.s\.PGSQL\.\d+", "give the socket's folder as host, and the number that ends its name as port"),
    ("host", r"(.*,)?([^:/,]+|\[.*\]):\d+(,.*)?", "give the port as an option of its own, as in host=HOST&port=PORT"),
    ("options", r"-c\+.*", "write each space in options as %20, since + stands for itself"),
)
_ADVICE = {
    r'unrecognized configuration parameter "([\w.]+)"': "{} is not a setting of the server",
    r"unsupported startup parameter: options": "the connection pooler takes no settings of the server in the URL",
    r"statement pooling mode": "its pooler is in statement mode, and the worker needs a direct address or session mode",
    r"unsupported startup parameter[a-z ]*: ([\w.]+)": "the connection pooler does not take the option {}",
    r'invalid "?(\w+)"? value: ': "the option {} has a value that libpq does not take",
    r'invalid .* for (?:connection option|parameter) "([\w.]+)"': "the option {} has a value that it does not take",
    r"session is read-only|server is in hot standby mode": "no server that can be written to answers",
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
    return sqlite_engine(file) if file else _postgres_engine(url)


def upsert(session: Session, model: type[Base]) -> postgresql.Insert | sqlite.Insert:
    """Returns an insert that can say ON CONFLICT."""
    return postgresql.insert(model) if session.get_bind().dialect.name == "postgresql" else sqlite.insert(model)


def is_outage(error: BaseException) -> bool:
    """Says whether the database is at fault, rather than the statement or its values."""
    if not isinstance(error, DBAPIError):
        return isinstance(error, OSError)
    state = _sqlstate(error)
    if state.startswith(_VALUE_PAST_A_LIMIT):
        return False
    operational = isinstance(error, OperationalError | InterfaceError) or error.connection_invalidated
    return operational or _is_damage(error) or state in _OTHER_OUTAGES


def outage_of(error: BaseException) -> StoreError:
    cause = f"the database cannot be used: {cause_of(error)}"
    if _is_damage(error):
        return StoreDamaged(f"{cause}; restore a backup")
    return StoreError(f"{cause}; check database.url or data_dir")


def _is_damage(error: BaseException) -> bool:
    return isinstance(error, DBAPIError) and (type(error.orig) is sqlite3.DatabaseError or _sqlstate(error) in _DAMAGED)


def needs_new_connection(error: BaseException) -> bool:
    """Says whether a connection that is still open may go on failing where a new one would work."""
    if not isinstance(error, DBAPIError):
        return False
    return is_outage(error) if isinstance(error.orig, sqlite3.Error) else _sqlstate(error) == _READ_ONLY


def is_read_only(connection: Connection) -> bool:
    """Says whether the server's last reply called it read-only, as a primary is once another has taken its place."""
    if connection.dialect.name == "sqlite":
        return False
    driver: Any = connection.connection.driver_connection
    return bool(driver.info.parameter_status("default_transaction_read_only") == "on")


def is_replica(session: Session) -> bool:
    return session.connection().dialect.name == "postgresql" and bool(session.scalar(select(func.pg_is_in_recovery())))


def cause_of(error: BaseException) -> str:
    """Describes a failure. SQLite's messages quote no values; PostgreSQL's can, so only the error's name is given."""
    inner = (error.orig or error) if isinstance(error, DBAPIError) else error
    if isinstance(inner, sqlite3.Error):
        return str(inner)
    if isinstance(error, DBAPIError) and _sqlstate(error) == _READ_ONLY:
        return "it is read-only"
    if not (isinstance(error, OperationalError) and _sqlstate(error) in ("", _PROTOCOL_VIOLATION)):
        return describe(inner)
    # libpq has no codes for a failed connection, so its words are all that there is to explain.
    for pattern, advice in _ADVICE.items():
        if found := re.search(pattern, str(inner)):
            return advice.format(*found.groups())
    if _sqlstate(error):
        return describe(inner)
    # Its message ends with the cause. What it quotes are names from the URL.
    return re.sub(r'"[^"]*"', "…", re.split(r": +", str(inner).partition("\n")[0])[-1])


def _sqlstate(error: DBAPIError) -> str:
    """Returns the code that a PostgreSQL server gave the error, if it did."""
    return getattr(error.orig, "sqlstate", None) or ""


def _postgres_engine(url: str) -> Engine:
    if find_spec("psycopg") is None:
        raise SetupError("database.url needs psycopg; install puzzling-worker with its `postgres` extra")
    options = libpq_options(url)
    return create_engine("postgresql+psycopg://", hide_parameters=True, poolclass=NullPool, connect_args=options)


def libpq_options(url: str) -> dict[str, str]:
    """Returns the options that libpq reads from a URL. Raises SetupError, whose message quotes no value."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        options = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except (ProgrammingError, UnicodeError):
        # libpq's own message can quote the password.
        raise SetupError(_unknown_option(url) or _MALFORMED) from None
    # After an unescaped @ or /, a part of a password would be looked up as a host.
    if not all(map(_is_host, options.get("host", "").split(","))) or re.search(r"[^\d,]", options.get("port", "")):
        raise SetupError(_MALFORMED)
    for name, pattern, advice in _MISSPELLINGS:
        if re.fullmatch(pattern, options.get(name, "")):
            raise SetupError(f"in database.url, {advice}")
    if re.search(r"[?&]ssl=true", url) and re.search(r"[?&]sslmode=", url):
        raise SetupError("in database.url, remove ssl=true, which would override sslmode")
    options.setdefault("connect_timeout", os.environ.get("PGCONNECT_TIMEOUT", _CONNECT_TIMEOUT))
    if not re.fullmatch(r"-?\d+(\.\d*)?", options["connect_timeout"]):
        raise SetupError("connect_timeout in database.url is not a number; give it in seconds")
    # A standby grants the leader's lock, and shows what was taken down. A lone primary that has turned read-only, as
    # hosts do with a full disk, can still answer guesses.
    wanted = "read-write" if "," in options.get("host", "") + options.get("hostaddr", "") else "primary"
    options.setdefault("target_session_attrs", os.environ.get("PGTARGETSESSIONATTRS", wanted))
    return options | {"client_encoding": "utf8"}


def _unknown_option(url: str) -> str | None:
    """Says how to write the first option that libpq does not have."""
    from psycopg.pq import Conninfo

    known = {"ssl", *(option.keyword.decode() for option in Conninfo.get_defaults())}
    # A ? before an @ may lie inside a password, and what follows a password may be the rest of it.
    query = url.partition("?")[2]
    names = [] if "@" in query else [name for name, _ in parse_qsl(query)]
    for name in takewhile(lambda name: not name.endswith("password"), names):
        if name == "database":
            return "in database.url, write dbname in place of database"
        if name not in known and _SETTING.fullmatch(name):
            return (
                f"in database.url, {name} is not an option of libpq; "
                f"if it is a setting of the server, write options=-c%20{name}%3DVALUE"
            )
    return None


def _is_host(host: str) -> bool:
    try:
        return host.startswith("/") or not re.search(rb"[@&=?]", host.encode("idna"))
    except UnicodeError:
        return False
