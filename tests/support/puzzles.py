"""Puzzles and records for tests."""

import json
from datetime import UTC, datetime, timedelta

COLLECTION = "us.puzzling.puzzle"
PUBLICATIONS = "us.puzzling.publication"
SECRETS = ("Ouagadougou", "Wagadugu", "Thimphu", "Timbuktu")
LONG_AGO = datetime(2020, 3, 5, 3, tzinfo=UTC)


def clue(clue_id, text, answer, **more):
    return {"us.puzzling:id": clue_id, "clue": text, "answer": answer, **more}


def document(title="Capitals", clues=None, **fields):
    clues = clues or [
        clue("a", "Of Burkina Faso", "Ouagadougou", explanation="Once Wagadugu.")
        | {"us.puzzling:alternates": ["Wagadugu"]},
        clue("b", "Of Bhutan", "Thimphu"),
    ]
    return {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/answer#1", "https://puzzling.us/ipuz/list#1"],
        "volatile": {"us.puzzling": ""},
        "title": title,
        "date": "01/01/1999",
        "clues": {"Clues": clues},
        "misses": {"Timbuktu": "That is in Mali."},
        **fields,
    }


def many_clues(count):
    return [clue(f"c{n}", f"Entry number {n}", f"word{n}x") for n in range(count)]


def text(title="Capitals", **fields):
    return json.dumps(document(title, **fields))


def record(title="Capitals", at=LONG_AGO, **fields):
    return {"createdAt": LONG_AGO.isoformat(), "publishAt": at.isoformat(), "ipuz": text(title, **fields)}


def invalid_record(at=LONG_AGO):
    return record("Broken", at, checksum=["salt"], randomize=True)


def sealed_record(keys, author, full_form=None, at=LONG_AGO):
    return {
        "createdAt": LONG_AGO.isoformat(),
        "publishAt": at.isoformat(),
        "sealed": keys.seal(full_form or text(), author),
    }


def ahead(**span):
    return (datetime.now(UTC) + timedelta(**span)).replace(microsecond=0)


def leaked(output):
    return [secret for secret in SECRETS if secret.lower() in str(output).lower()]


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from containers(inner)
