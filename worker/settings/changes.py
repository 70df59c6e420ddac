"""Compares two sets of settings by name, without showing a value."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, SecretStr

from worker.puzzles.verdict import digest
from worker.settings.model import Settings

Section = TypeVar("Section", bound=BaseModel)
# The listening socket, the database's locks and the HTTP client last as long as the process.
NEED_A_RESTART = ("role", "data_dir", "database.url", "api.listen", "network.proxy", "source.allow_private_hosts")


def setting_digests(settings: Settings) -> dict[str, str]:
    return {name: digest(repr(value)) for name, value in _values(settings)}


def differing(ours: Mapping[str, str], theirs: Mapping[str, str]) -> list[str]:
    """Returns the names whose digests differ, or that only one side has."""
    return sorted({name for name, _ in ours.items() ^ theirs.items()})


def changed_settings(old: Settings, new: Settings) -> list[str]:
    return differing(setting_digests(old), setting_digests(new))


def keeping(names: Iterable[str], old: Section, new: Section) -> Section:
    """Returns `new`, with the named settings as `old` has them."""
    for name in names:
        key, _, rest = name.partition(".")
        kept = keeping([rest], getattr(old, key), getattr(new, key)) if rest else getattr(old, key)
        new = new.model_copy(update={key: kept})
    return new


def _values(section: BaseModel, prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in section:
        if isinstance(value, BaseModel):
            yield from _values(value, f"{prefix}{name}.")
        elif value is not None:
            yield prefix + name, _revealed(value)


def _revealed(value: object) -> object:
    if isinstance(value, tuple):
        return [_revealed(item) for item in value]
    if isinstance(value, SecretStr):
        text = value.get_secret_value()
        value = Path(text.partition(":///")[2]) if text.startswith("sqlite:///") else text
    # The path to the settings file, which others start from, can be written in many ways.
    if isinstance(value, Path):
        return os.path.realpath(value)
    # A default of 60 and a 60 in the file differ only in type.
    return float(value) if type(value) is int else value
