"""Reads the settings from a TOML file, the environment and secret files, and says what is wrong with them."""

import os
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict, SettingsError

from worker.runtime.errors import SetupError, describe
from worker.settings.model import Settings, suggestion
from worker.settings.syntax_errors import explain_syntax, explain_value

_PREFIX = "PUZZLING_"
_SECRETS = ("network.proxy", "database.url", "publish.pds.password", "api.token", "webhook.secret")

Table = dict[str, Any]


class _Environment(BaseSettings, Settings):
    """Shows pydantic-settings the shape of the settings."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_nested_delimiter="__")


def load_settings(file: Path | None, *, without_authors: bool = False) -> Settings:
    """Loads the settings from a file, if one is given, and from the environment.

    `without_authors` is for a command that helps to write the [authors] section, and so must not need it.
    """
    folder = file.absolute().parent if file else Path.cwd()
    text = _read_text(file, "the settings file") if file else ""
    from_file = _with_secrets(_parse_toml(text, file), folder)
    from_environment = _with_secrets(_read_environment(), folder)
    table = _merge(from_file, from_environment) | ({"authors": {"allow": []}} if without_authors else {})
    return _validated(table, file, folder, text)


def load_network_settings() -> Settings:
    """Reads [source] and [network] from the environment, for an author, who has no settings file."""
    given = {name: section for name, section in _read_environment().items() if name in ("source", "network")}
    return _validated(_with_secrets(given, Path.cwd()) | {"authors": {"allow": []}}, None, Path.cwd())


def _validated(table: Table, file: Path | None, folder: Path, text: str = "") -> Settings:
    try:
        return Settings.model_validate(table, context={"folder": folder})
    except ValidationError as error:
        if file is None and "authors" not in table:
            raise SetupError(
                f"there is no settings file (worker.toml) in {folder}; go to the site's folder, give --config FILE, "
                f"or run `puzzling-worker init`. Without a file, {_PREFIX}AUTHORS__ALLOW is required"
            ) from None
        # A misspelt key also makes its right spelling go missing, and a bad item its whole list.
        errors = [e for e in error.errors() if e["type"] == "extra_forbidden"] or error.errors()
        causes = dict.fromkeys(_explain(each, text) for each in errors)
        raise SetupError(f"{file or 'settings'}: " + " | ".join(causes)) from None


def setting_names(section: type[BaseModel] = Settings, prefix: str = "") -> Iterator[str]:
    for name, field in section.model_fields.items():
        kinds = (field.annotation, *get_args(field.annotation))
        if inner := [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)]:
            yield from setting_names(inner[0], f"{prefix}{name}.")
        else:
            yield prefix + name
            if prefix + name in _SECRETS:
                yield f"{prefix}{name}_file"


def _read_text(file: Path, what: str) -> str:
    try:
        return file.read_text("utf-8-sig")
    except OSError as error:
        raise SetupError(f"cannot read {what} {file}: {describe(error)}; check its path and permissions") from None
    except UnicodeDecodeError:
        raise SetupError(f"{what} {file} is not UTF-8; save it in that encoding") from None
    except ValueError:
        raise SetupError(f"the path of {what} has a NUL character; remove it") from None


def _parse_toml(text: str, file: Path | None) -> Table:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"{file} is not valid TOML: {explain_syntax(text, error)}") from None


def _read_environment() -> Table:
    known = [_PREFIX + name.upper().replace(".", "__") for name in setting_names()]
    for variable in os.environ:
        # Others share the prefix (Kubernetes sets PUZZLING_WORKER_PORT), so only what is shaped like a key is refused.
        mistaken = "__" in variable or variable in (name.replace("__", "_") for name in known)
        if variable.startswith(_PREFIX) and mistaken and variable.upper() not in known:
            raise SetupError(f"{variable} is not a setting{suggestion(variable, known) or '; unset it'}")
    try:
        return EnvSettingsSource(_Environment)()
    except SettingsError as error:
        raise SetupError(f"{error}; set single keys, as in {_PREFIX}LOG__LEVEL") from None


def _with_secrets(table: Table, folder: Path) -> Table:
    """Replaces each `x_file` by `x`."""
    for secret in _SECRETS:
        *sections, key = secret.split(".")
        section: Any = table
        for name in sections:
            section = section.get(name) if isinstance(section, dict) else None
        if isinstance(section, dict) and f"{key}_file" in section:
            if key in section:
                raise SetupError(f"both {secret} and {secret}_file are set; keep one")
            file = folder / str(section.pop(f"{key}_file"))
            section[key] = _read_text(file, f"{secret}_file").strip()
            # A file is empty for a moment while it is being written, and that must not turn the setting off.
            if not section[key]:
                raise SetupError(f"{secret}_file {file} is empty; put the secret in it, or remove the setting")
    return table


def _merge(under: Any, over: Any) -> Any:
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: _merge(under.get(key), value) for key, value in over.items()}
    return over


def _explain(error: ErrorDetails, text: str) -> str:
    """Says what is wrong with one setting. Never quotes the value, which may be a secret."""
    names = list(setting_names())
    keys = {name.rsplit(".", cut)[0] for name in names for cut in range(3)}
    path = [str(part) for part in error["loc"]]
    if error["type"] == "extra_forbidden":
        key = ".".join(path)
        misplaced = [name for name in names if name.rpartition(".")[2] == path[-1]]
        advice = f"; did you mean {misplaced[0]}?" if len(misplaced) == 1 else suggestion(key, keys)
        return f"{key} is not a setting{advice or '; remove it'}"
    while ".".join(path) not in keys:
        path.pop()
    key = ".".join(path)
    if error["type"] == "missing":
        return f"{key} is required; set it in the file, or as {_PREFIX}{'__'.join(path).upper()}"
    if pasted := explain_value(text, error["input"]):
        return f"{key}: {pasted}"
    expected = {"tuple_type": "expected a list", "model_type": f"expected a [{key}] section"}.get(error["type"])
    return f"{key}: " + (expected or error["msg"].removeprefix("Value error, ").replace("Input should be", "expected"))
