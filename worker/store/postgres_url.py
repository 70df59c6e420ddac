"""Turns a PostgreSQL URL into libpq's options, and libpq's connection errors into advice.

libpq's own reader is not used. It refuses URLs that release 0.1.0 took, and its errors can quote the password.
"""

import os
import re
from collections.abc import Collection
from urllib.parse import parse_qsl, unquote, urlsplit

from worker.runtime.errors import SetupError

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
