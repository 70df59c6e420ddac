"""Asks a release about a stored site, and compares its replies with those of an earlier release."""

import json
from fnmatch import fnmatchcase

from tests.support.site import TOKEN, run_program

# Messages for people may be reworded, and a list of problems or events may gain entries.
_REWORDED = ("*/why", "*/advice", "*/problems/*/message", "*/refusal/message")
_GROWING = ("*/problems", "*/events")


async def ask_routes(worker, requests):
    """Both `requests` and the result are keyed by a name for each request."""
    replies = {}
    for name, request in requests.items():
        reply = await worker.http.request(**request, headers={"Authorization": f"Bearer {TOKEN}"})
        replies[name] = {"status": reply.status_code, "body" if reply.is_success else "refusal": reply.json()}
    return replies


async def ask_status(command, config, uris, **variables):
    """What `status --json` prints for the whole site, and for each of `uris`, which is keyed by name."""
    reports = {}
    for name, arguments in ({"site": []} | {name: [uri] for name, uri in uris.items()}).items():
        status, out, err = await run_program(command, "status", *arguments, "--json", "--config", config, **variables)
        assert status == 0, err
        reports[name] = json.loads(out)
    return reports


def differences(old, new, path=""):
    """Yields the path of each value in `old` that `new` lacks or has changed, with both values."""
    if isinstance(old, dict) and isinstance(new, dict) and not path.endswith(("/ipuz", "/public")):
        for key, value in old.items():
            yield from differences(value, new.get(key), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and _matches(path, _GROWING):
        unmatched = iter(new)
        for index, entry in enumerate(old):
            if all(any(differences(entry, candidate, f"{path}/{index}")) for candidate in unmatched):
                yield f"{path}/{index}", entry, new
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif old != new and not (new and _matches(path, _REWORDED)):
        yield path, old, new


def _matches(path, patterns):
    return any(fnmatchcase(path, pattern) for pattern in patterns)
