"""The record that the site publishes for each live puzzle."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from worker.puzzles.names import RecordUri
from worker.puzzles.times import format_datetime, parse_datetime
from worker.puzzles.verdict import digest

PUBLICATIONS = "us.puzzling.publication"


@dataclass(frozen=True, slots=True)
class Publication:
    uri: RecordUri
    cid: str
    publish_at: datetime
    public_form: str

    @classmethod
    def from_record(cls, record: object) -> "Publication":
        match record:
            case {"puzzle": {"uri": str(uri), "cid": str(cid)}, "publishAt": at, "ipuz": str(form)}:
                if cid.isalnum() and "\0" not in form:
                    return cls(RecordUri.parse(uri), cid, parse_datetime(at), form)
        raise ValueError("not a publication record")

    def to_record(self) -> dict[str, Any]:
        return {
            "$type": PUBLICATIONS,
            "puzzle": {"uri": str(self.uri), "cid": self.cid},
            "publishAt": format_datetime(self.publish_at),
            "ipuz": self.public_form,
        }

    @property
    def edition(self) -> str:
        return edition_of(self.cid, self.publish_at, self.public_form)


def edition_of(cid: str, publish_at: datetime, public_form: str) -> str:
    """Returns a digest of all that a publication says. Its first part covers the public form, which a file holds."""
    return f"{digest(public_form)}.{digest(cid + format_datetime(publish_at))[:16]}"
