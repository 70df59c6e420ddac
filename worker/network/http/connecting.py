"""What HTTP and the WebSocket share in making a connection: the trusted certificates, and the words for a failure."""

import os
import re
import ssl
from functools import cache
from http import HTTPStatus

import aiohttp
import certifi
from python_socks import ProxyError

from worker.runtime.errors import describe

# An address that is silent for this many seconds has the host's next address tried beside it.
NEXT_ADDRESS_DELAY = 0.25


@cache
def tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # A slim container has no certificates of its own.
    context.load_verify_locations(certifi.where())
    return context


def explain_failure(error: BaseException, *, proxied: bool) -> str:
    """Says why a connection failed, and what to check where the fault may be the operator's."""
    match error:
        case aiohttp.ClientConnectorCertificateError():
            return explain_failure(error.certificate_error, proxied=proxied)
        case ssl.SSLCertVerificationError():
            reason = (getattr(error, "verify_message", None) or "not trusted").rstrip(".")
            return f"its TLS certificate is bad ({reason}); check the URL, this machine's clock and SSL_CERT_FILE"
        case ssl.SSLError():
            return "the TLS handshake failed; check that this port speaks TLS"
        case aiohttp.ClientHttpProxyError():
            return explain_proxy_status(error.status)
        case ProxyError() if status := re.search(r"status (\d{3})$", str(error)):
            return explain_proxy_status(int(status[1]))
        case ProxyError():
            return "the proxy does not answer as an HTTP proxy; check network.proxy"
    cause = _cause(error)
    return f"{cause}, on the way through the proxy; check network.proxy" if proxied else cause


def _cause(error: BaseException) -> str:
    match error:
        case TimeoutError():
            return "no answer came in time"
        case aiohttp.ClientResponseError():
            return "the reply is not HTTP"
        # asyncio replaces the system's words, such as "Connection refused", by "Connect call failed".
        case OSError(errno=int(number)) if number > 0:
            return os.strerror(number)
    return describe(error)


def explain_proxy_status(status: int) -> str:
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return "the proxy refused the login (407); check the user and password in network.proxy"
    return f"the proxy answered {status}; check that network.proxy may reach this host"
