"""Every setting, with its type and default."""

import math
import re
from base64 import b64decode
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    TypeAdapter,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import NoDecode

from worker.ipuz import PublicOptions
from worker.puzzles.authors import AuthorPolicy
from worker.puzzles.names import RecordUri, is_did, is_nsid, refuse_handle
from worker.puzzles.record import COLLECTION
from worker.puzzles.sealing import KeyRing
from worker.puzzles.verdict import Rules
from worker.runtime.zones import find_zone

_SHORTEST_TOKEN = 24
_BLUESKYS_JETSTREAM = re.compile(r"jetstream\d*\.[a-z-]+\.bsky\.network\.?")
_BLUESKYS_RELAY = "https://bsky.network"


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    near = get_close_matches(wrong, choices, n=1)
    return f"; did you mean {near[0]}?" if near else ""


def _expect(what: str, holds: Callable[[str], object]) -> AfterValidator:
    def check(value: str | SecretStr) -> str | SecretStr:
        try:
            if holds(value.get_secret_value() if isinstance(value, SecretStr) else value):
                return value
        except ValueError:
            pass
        raise ValueError(f"expected {what}")

    return AfterValidator(check)


def _is_visible(text: str) -> bool:
    """Says whether a text is free of the invisible characters that come with pasting."""
    return all(character.isascii() or character.isprintable() for character in text)


def _url(*schemes: str) -> AfterValidator:
    def holds(url: str) -> bool:
        parts = urlsplit(url)
        bare = not (parts.username or parts.password or parts.query or parts.fragment)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0 and bare and _is_visible(url)

    return _expect(f"a URL that starts {' or '.join(f'{s}://' for s in schemes)}, with no login or query", holds)


def _not_a_handle(text: str) -> str:
    refuse_handle(text)
    return text


def _is_proxy(url: str) -> bool:
    parts = urlsplit(url)
    bare = parts.path in ("", "/") and not (parts.query or parts.fragment)
    # The HTTP client and the WebSocket client would encode any other login differently.
    plain_login = unquote(parts.netloc).isascii() and ":" not in unquote(parts.username or "")
    return parts.scheme == "http" and bool(parts.hostname) and parts.port != 0 and bare and plain_login


def _is_webhook_url(url: str) -> bool:
    parts = urlsplit(url)
    has_host = bool(parts.hostname) and parts.port != 0
    return parts.scheme in ("https", "http") and has_host and "@" not in parts.netloc and _is_visible(url)


def _signing_key(secret: str) -> bytes:
    return b64decode(secret.removeprefix("whsec_"), validate=True)


def _zone(name: str) -> str:
    if zone := find_zone(name):
        return zone.key
    raise ValueError(f"expected a time zone such as America/New_York{suggestion(name, available_timezones())}")


def _as_list(value: object) -> object:
    """Parses a list that is given as text. A variable or a secret file gives a list as JSON, or as words."""
    if not isinstance(value, str):
        return value
    return TypeAdapter(list[str]).validate_json(value) if value.startswith("[") else value.split()


def _not_empty(values: tuple[SecretStr, ...]) -> tuple[SecretStr, ...]:
    if not values:
        raise ValueError("expected at least one")
    return values


def _beside_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path.cwd())
    try:
        return folder / path.expanduser()
    except RuntimeError:
        raise ValueError("expected ~ to be followed by a slash, or by the name of a user") from None


def _sqlite_beside_file(url: SecretStr, info: ValidationInfo) -> SecretStr:
    scheme, _, path = url.get_secret_value().partition(":///")
    return SecretStr(f"sqlite:///{_beside_file(Path(path), info)}") if scheme.startswith("sqlite") else url


def _host_and_port(listen: str) -> tuple[str, int]:
    parts = urlsplit(f"//{listen}")
    if not parts.hostname or parts.port is None:
        raise ValueError
    return parts.hostname, parts.port


def _implied_relay(kind: str, url: str) -> str | None:
    if kind == "firehose":
        return re.sub(r"^ws(s?://[^/]+).*", r"http\1", url)
    return _BLUESKYS_RELAY if _BLUESKYS_JETSTREAM.fullmatch(urlsplit(url).hostname or "") else None


_Listed = BeforeValidator(_as_list)
_EmptyIsOff = BeforeValidator(lambda value: False if value == "" else value)
_Path = Annotated[Path, AfterValidator(_beside_file)]
_HttpUrl = Annotated[str, _url("https", "http")]
_NoHandle = Annotated[str, AfterValidator(_not_a_handle)]
_Allowed = Annotated[_NoHandle, _expect('a DID such as did:plc:…, or "*"', lambda s: s == "*" or is_did(s))]
_Denied = Annotated[_NoHandle, _expect("a DID, or an at:// URI with a DID", lambda s: is_did(s) or RecordUri.parse(s))]
_Extension = Annotated[str, _expect("an extension field such as com.example:name", lambda s: ":" in s)]
_Token = Annotated[
    SecretStr,
    _expect(
        f"at least {_SHORTEST_TOKEN} characters and no spaces, since whoever guesses a token can read every answer; "
        f"`openssl rand -hex {_SHORTEST_TOKEN}` makes one",
        lambda token: len(token) >= _SHORTEST_TOKEN and token.split() == [token] and _is_visible(token),
    ),
]
_Proxy = Annotated[SecretStr, _expect("a proxy's URL in ASCII, such as http://USER:PASSWORD@HOST:3128", _is_proxy)]
_WebhookSecret = Annotated[
    SecretStr,
    _expect(
        "whsec_ and then at least 24 bytes in base64; `echo whsec_$(openssl rand -base64 32)` makes one",
        lambda secret: len(_signing_key(secret)) >= 24,
    ),
]
_DatabaseUrl = Annotated[
    SecretStr,
    _expect(
        "a URL that starts postgresql:// or sqlite:///, with no driver such as +asyncpg in its scheme",
        lambda url: re.match("sqlite:///.", url) or (re.match("postgres(ql)?://", url) and _is_visible(url)),
    ),
    AfterValidator(_sqlite_beside_file),
]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @field_validator("*", mode="before")
    @classmethod
    def _has_no_nul(cls, value: object) -> object:
        # The system refuses such a path, and libpq would silently cut its URL short.
        if isinstance(value, str) and "\0" in value:
            raise ValueError("expected text without a NUL character")
        return value


class Authors(_Section):
    allow: Annotated[tuple[_Allowed, ...], NoDecode, _Listed]
    deny: Annotated[tuple[_Denied, ...], NoDecode, _Listed] = ()
    review: Annotated[tuple[_Allowed, ...], NoDecode, _Listed] = ()
    max_puzzles: int = Field(1000, gt=0)
    max_bytes: int = Field(50_000_000, gt=0)
    max_fetches_per_hour: int = Field(2000, gt=0)

    @property
    def max_inbox_items(self) -> int:
        return 2 * self.max_puzzles


class Source(_Section):
    kind: Literal["firehose", "jetstream"] = "firehose"
    url: Annotated[str, _url("wss", "ws")] = "wss://bsky.network"
    plc_url: _HttpUrl = "https://plc.directory"
    relay_url: Annotated[_HttpUrl | Literal[False] | None, _EmptyIsOff] = Field(None, validate_default=True)
    collection: Annotated[str, _expect(f"an NSID such as {COLLECTION}", is_nsid)] = COLLECTION
    allow_private_hosts: bool = False

    @field_validator("relay_url")
    @classmethod
    def _relay_is_known(cls, value: object, info: ValidationInfo) -> object:
        if (
            value is None
            and {"kind", "url"} <= info.data.keys()
            and not _implied_relay(info.data["kind"], info.data["url"])
        ):
            raise ValueError(
                "required with this Jetstream host, or an account's puzzles would stay up when it is taken down; "
                f'name the relay that the host reads, such as {_BLUESKYS_RELAY}, or set it to "" to follow none'
            )
        return value

    @property
    def relay(self) -> str | None:
        """The relay to ask about accounts and authors."""
        return _implied_relay(self.kind, self.url) if self.relay_url is None else self.relay_url or None


class NetworkSection(_Section):
    proxy: Annotated[_Proxy | None, BeforeValidator(lambda value: value or None)] = None


class DatabaseSection(_Section):
    url: _DatabaseUrl | None = None


class Sealing(_Section):
    key_file: _Path | None = None
    required: bool = True


class Pds(_Section):
    url: _HttpUrl
    identifier: Annotated[str, _expect("no invisible character", _is_visible)]
    # Inside a password, such a character may be meant.
    password: Annotated[SecretStr, _expect("no invisible character", lambda text: _is_visible(text[:1] + text[-1:]))]


class Publish(_Section):
    directory: Annotated[_Path | Literal[False] | None, _EmptyIsOff] = None
    keep_explanations: bool = False
    keep_extensions: Annotated[tuple[_Extension, ...], NoDecode, _Listed] = ()
    unconfirmed_wait: float = Field(math.inf, ge=0)
    pds: Pds | None = None


class ApiSection(_Section):
    listen: Annotated[str, _expect("HOST:PORT, such as 127.0.0.1:8080", _host_and_port)] = "127.0.0.1:8080"
    token: Annotated[tuple[_Token, ...], NoDecode, _Listed] = ()
    guesses_per_minute: int = Field(60, gt=0)
    service_did: Annotated[str, _expect("a DID such as did:web:puzzles.example.com", is_did)] | None = None

    @property
    def address(self) -> tuple[str, int]:
        return _host_and_port(self.listen)


class Webhook(_Section):
    url: Annotated[str, _expect("a URL that starts https:// or http://, with no login", _is_webhook_url)]
    secret: Annotated[tuple[_WebhookSecret, ...], NoDecode, _Listed, AfterValidator(_not_empty)]

    @property
    def keys(self) -> list[bytes]:
        return [_signing_key(secret.get_secret_value()) for secret in self.secret]


class Log(_Section):
    level: Literal["debug", "info", "warning", "error"] = "info"
    format: Literal["auto", "json", "console"] = "auto"


class Settings(_Section):
    role: Literal["all", "api", "publisher"] = "all"
    data_dir: _Path = Field(Path("data"), validate_default=True)
    timezone: Annotated[str, AfterValidator(_zone)] = "UTC"
    authors: Authors = Field(default_factory=dict, validate_default=True)
    source: Source = Source()
    network: NetworkSection = NetworkSection()
    database: DatabaseSection = DatabaseSection()
    sealing: Sealing = Sealing()
    publish: Publish = Publish()
    api: ApiSection = ApiSection()
    webhook: Webhook | None = None
    log: Log = Log()

    @property
    def key_file(self) -> Path:
        return self.sealing.key_file or self.data_dir / "keys.json"

    @property
    def takedown_file(self) -> Path:
        return self.key_file.with_name("takedowns.json")

    @property
    def directory(self) -> Path | None:
        return None if self.publish.directory is False else self.publish.directory or self.data_dir / "public"

    @property
    def outputs(self) -> tuple[str, ...]:
        return tuple(name for name, on in (("directory", self.directory), ("pds", self.publish.pds)) if on)

    @property
    def database_url(self) -> str:
        return self.database.url.get_secret_value() if self.database.url else f"sqlite:///{self.data_dir}/worker.db"

    @property
    def proxy(self) -> str | None:
        return self.network.proxy.get_secret_value() if self.network.proxy else None

    @property
    def policy(self) -> AuthorPolicy:
        allow = frozenset(self.authors.allow)
        return AuthorPolicy(allow - {"*"}, "*" in allow, frozenset(self.authors.deny), frozenset(self.authors.review))

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def rules(self, keys: KeyRing) -> Rules:
        options = PublicOptions(self.publish.keep_explanations, frozenset(self.publish.keep_extensions))
        return Rules(self.zone, options, self.sealing.required, keys)
