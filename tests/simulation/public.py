"""Checks what the public sees of the outputs, whatever the worker logs. It imports nothing from the worker.

Nothing leaves an output without a cause. After a restore or a lost database, nothing returns or goes back by itself.
"""

import json
from collections import defaultdict

from tests.simulation.rule import PROOF_METHODS

CAUSES = ("inactive", "not-found", "tombstoned", "takendown")
LATE_WRITE = 15  # seconds for which a write to a host that hangs may still land


class Public:
    def __init__(self, evidence, clock, violated):
        self._evidence, self._now, self._violated = evidence, clock, violated
        self.held = defaultdict(dict)  # by output, then by id: the version, and when it was written
        self.may_explain = set()  # the outputs whose settings keep explanations

    def written(self, output, name, form):
        version = self._evidence.versions[json.loads(form)["title"]]
        if "explanation" in form and output not in self.may_explain:
            self._violated(f"{version.title} was written to the {output} with its explanation")
        before, _ = self.held[output].get(name, (None, None))
        if self._evidence.recovered_at and version != before and (fault := self._returned_by_itself(version, before)):
            self._violated(f"after the recovery, {version.title} was written to the {output} though {fault}")
        self.held[output][name] = version, self._now()

    def removed(self, output, name):
        version, since = self.held[output].pop(name)
        if not self._has_cause_to_go(version, since - LATE_WRITE):
            self._violated(f"{version.title} left the {output} without a cause")

    def compare_listings(self, output, listings, *, settled):
        """Checks that listings, given by name, name only what is there and, once `settled`, all of it."""
        days = {name: listing["puzzles"] for name, listing in listings.items() if name != "index"}
        index = listings.get("index", {"days": [], "puzzles": []})
        listed = {puzzle["id"] for puzzles in (*days.values(), index["puzzles"]) for puzzle in puzzles}
        if dangling := (listed - self.held[output].keys()) | (set(index["days"]) - days.keys()):
            self._violated(f"the listings of the {output} name {dangling}, which it lacks")
        if settled:
            entries = [(p["id"], self._evidence.versions[p["cid"]]) for puzzles in days.values() for p in puzzles]
            if sorted(entries) != sorted((name, version) for name, (version, _) in self.held[output].items()):
                self._violated(f"the listings of the {output} have {entries}, and not its files")
            if (index["days"], index["puzzles"]) != (sorted(days)[::-1], days[max(days)] if days else []):
                self._violated(f"the index of the {output} is not that of its days")

    def _returned_by_itself(self, version, before):
        evidence, since = self._evidence, self._evidence.recovered_at
        if any(evidence.taken_down.get(subject, since) < since for subject in (version.uri, version.author)):
            return "it has been taken down since before"
        shown = [found for found in self._proved_since(version, since) if found]
        if not shown and not any(order.version == version for order in evidence.orders):
            return "no proof has shown its record"
        if before and version.number < before.number and version not in shown:
            return f"that held the later {before.title}"
        return None

    def _has_cause_to_go(self, version, since):
        evidence = self._evidence
        return (
            any(evidence.was_barred(subject, since) for subject in (version.uri, version.author))
            or any(e.did == version.author and e.asked >= since and e.outcome in CAUSES for e in evidence.exchanges)
            or any(found is None or found.due > since for found in self._proved_since(version, since) - {version})
        )

    def _proved_since(self, version, since):
        """Returns what proofs have shown of a version's record, where None stands for its absence."""
        commits = self._evidence.authors[version.author].commits
        return {
            commits[e.rev].get(version.uri)
            for e in self._evidence.exchanges
            if (e.did, e.outcome) == (version.author, "answered") and e.method in PROOF_METHODS and e.asked >= since
            if e.uri in (None, version.uri)
        }
