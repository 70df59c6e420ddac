"""The record that the site publishes for each live puzzle."""

import json
import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from worker.ipuz import PublicOptions
from worker.puzzles.names import RecordUri
from worker.puzzles.times import format_datetime, parse_datetime
from worker.puzzles.verdict import Rules, digest

PUBLICATIONS = "us.puzzling.publication"
# Extensions outside the two namespaces that the worker reads itself. It publishes one only if the settings list it.
_OTHERS_EXTENSION = re.compile(r"(?!us\.puzzling:|org\.libipuz:)[\w-]+\.[\w.-]+(:.*)?|[a-z][\w-]*:.*")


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

    def fits(self, rules: Rules) -> bool:
        """Says whether these rules would publish every explanation and extension that its form has."""
        try:
            return not _has_withheld_field(json.loads(self.public_form), rules.options)
        except (ValueError, RecursionError):
            return False

    @property
    def edition(self) -> str:
        return edition_of(self.cid, self.publish_at, self.public_form)


def edition_of(cid: str, publish_at: datetime, public_form: str) -> str:
    """Returns a digest of all that a publication says. Its first part covers the public form, which a file holds."""
    return f"{digest(public_form)}.{digest(cid + format_datetime(publish_at))[:16]}"


def _has_withheld_field(value: object, options: PublicOptions) -> bool:
    if isinstance(value, list):
        return any(_has_withheld_field(item, options) for item in value)
    return isinstance(value, dict) and any(
        (name == "explanation" and not options.keep_explanations)
        or _OTHERS_EXTENSION.fullmatch(name)
        or _has_withheld_field(inner, options)
        for name, inner in value.items()
        if name not in (*options.keep_extensions, "volatile")  # whose keys are only the extensions' names
    )
