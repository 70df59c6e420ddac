"""Lists the supported kinds, and finds which of them a document is."""

import re

from worker.ipuz.kinds import answer, nonogram
from worker.ipuz.kinds.clue_list import reader as clue_list
from worker.ipuz.kinds.grid import reader as grid
from worker.ipuz.kinds.kind import Kind
from worker.ipuz.problems import Problems, is_showable
from worker.ipuz.reading import JsonObject

# The first that a document names is its kind, so the more specific come first.
KINDS: tuple[Kind, ...] = (
    clue_list.LIST,
    answer.ANSWER,
    nonogram.COLOR_NONOGRAM,
    nonogram.NONOGRAM,
    grid.ACROSTIC,
    grid.FILIPPINE,
    grid.BARRED,
    grid.ARROWWORD,
    grid.CRYPTIC,
    grid.CROSSWORD,
)


def find_kind(document: JsonObject, problems: Problems) -> Kind | None:
    uris = document.get("kind")
    if uris is None:
        problems.error("missing-field", (), 'Add "kind": a list of URIs that says what sort of puzzle this is.')
        return None
    if not isinstance(uris, list) or not uris or not all(isinstance(uri, str) for uri in uris):
        problems.error("wrong-type", ("kind",), 'Make this a list of URIs, such as ["http://ipuz.org/crossword#1"].')
        return None

    if nonogram.PUBLIC_KIND in uris:
        message = 'This is a nonogram\'s public form. The worker needs the full form, with the picture in "puzzle".'
        problems.error("missing-solution", ("kind",), message)
        return None

    parts = [_split(uri) for uri in uris]
    names = {name for name, _ in parts}
    kind = next((kind for kind in KINDS if names.intersection(kind.uris)), None)
    is_supported = True
    for index, (name, version) in enumerate(parts):
        if fault := _fault(kind, name, version):
            shown = f"The kind {uris[index]}" if is_showable(uris[index]) else "This kind"
            problems.error("unsupported-kind", ("kind", index), f"{shown} {fault}.")
            is_supported = False
    if kind is None or not is_supported:
        return None
    _check_version(document, kind, problems)
    return kind


def _split(uri: str) -> tuple[str, str]:
    name, _, version = uri.partition("#")
    return re.sub("^https?://", "", name).removesuffix("/"), version or "1"


def _fault(kind: Kind | None, name: str, version: str) -> str | None:
    if kind is not None and name in kind.uris + kind.companions:
        return None if version == "1" else "is of a version that is not supported. Write it as version 1"
    if kind is not None and any(name in other.uris for other in KINDS):
        return f"cannot be combined with the {kind.name} kind. Keep one of them"
    supported = ", ".join(sorted(other.name for other in KINDS))
    return f"is not supported, as the worker cannot tell what gives its answers away. Use one of: {supported}"


def _check_version(document: JsonObject, kind: Kind, problems: Problems) -> None:
    version = document.get("version")
    if isinstance(version, str) and not kind.strict:
        version = version.replace("https://", "http://")
    if version is None:
        problems.error("missing-field", (), f'Add "version": "{kind.versions[0]}".')
    elif version not in kind.versions:
        problems.error(
            "unsupported-version", ("version",), f'This version is not supported. Write "{kind.versions[0]}".'
        )
