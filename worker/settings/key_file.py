"""The file of sealing keys."""

import json
import os
from pathlib import Path

from worker.puzzles.sealing import KeyRing
from worker.runtime.errors import SetupError, describe
from worker.runtime.files import sync_folder, write_whole


def read_keys(file: Path) -> KeyRing | None:
    """Returns the keys in a file, or None if there is no such file."""
    try:
        return KeyRing.loads(file.read_text("utf-8-sig", "replace"), private=True)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise SetupError(f"cannot read the key file {file}: {describe(error)}; let this user read it") from None
    except ValueError as error:
        raise SetupError(f"cannot use the key file {file}: {error}; restore it from a backup") from None


def add_key(file: Path, keys: KeyRing | None) -> KeyRing:
    """Puts a new key before `keys`, which are what the file holds."""
    ring = (keys or KeyRing()).with_new_key()
    _write_keys(file, ring, replacing=bool(keys))
    return ring


def merge_keys(file: Path, keys: KeyRing | None, others: KeyRing) -> int:
    """Adds those of `others` that are new to `keys`, which are what the file holds, and counts them."""
    # Others that have the file's first key behind one that the file lacks are from after a later `keygen`.
    are_newer = keys is not None and keys.kids[0] in others.kids[1:] and others.kids[0] not in keys.kids
    ring = others.followed_by(keys) if keys and are_newer else (keys or KeyRing()).followed_by(others)
    if added := len(ring.kids) - len(keys.kids if keys else ()):
        _write_keys(file, ring, replacing=bool(keys))
    return added


def _write_keys(file: Path, ring: KeyRing, *, replacing: bool) -> None:
    file = file.resolve()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        before = file.stat() if replacing else None
        write_whole(file, json.dumps(ring.jwks(private=True), indent=2) + "\n", mode=0o600, overwrite=replacing)
        # Run by root, it must stay readable to the worker's user.
        if before and os.geteuid() == 0:
            os.chown(file, before.st_uid, before.st_gid)
        sync_folder(file.parent)
    except OSError as error:
        raise SetupError(f"cannot write the key file {file}: {describe(error)}; check sealing.key_file") from None


def is_exposed(file: Path) -> bool:
    return bool(file.stat().st_mode & 0o007)
