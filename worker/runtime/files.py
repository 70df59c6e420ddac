"""Writes files so that a reader, or a crash, finds all of one or none."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

TEMPORARY = ".tmp"


def write_whole(file: Path, text: str, *, mode: int, overwrite: bool = True) -> None:
    """Writes a file atomically. Without `overwrite`, raises FileExistsError if it exists."""
    with writing_whole(file, mode=mode, overwrite=overwrite) as stream:
        stream.write(text.encode())


@contextmanager
def writing_whole(file: Path, *, mode: int, overwrite: bool = True) -> Iterator[BinaryIO]:
    """Yields a stream that becomes the file if the block ends without an error."""
    descriptor, name = tempfile.mkstemp(TEMPORARY, f".{file.name}.", file.parent)
    temporary = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            os.fchmod(descriptor, mode)
            yield stream
            stream.flush()
            os.fsync(descriptor)
        if overwrite:
            temporary.replace(file)
        else:
            file.hardlink_to(temporary)
            temporary.unlink()
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def is_there(file: Path) -> bool:
    """Says whether a file exists or may exist: if a folder on the way is closed, opening it gives the real cause."""
    try:
        return file.exists()
    except OSError:
        return True
