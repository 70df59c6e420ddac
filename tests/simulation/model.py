"""Checks the worker's promises all through a history. It imports nothing from the worker.

The log tells when a version is released, and the rule must allow it then. An output may show only what is released.
"""

import hashlib
import json
import math
from dataclasses import dataclass

from tests.simulation.public import Public
from tests.simulation.rule import REACTION, Case

SECRETS = ("Ouagadougou", "Wagadugu", "Thimphu", "Timbuktu")
WRITE_IN_FLIGHT = 1  # seconds for which a write that began before a withdrawal may still land
RELEASES = ("puzzle.published", "puzzle.updated")
ENDS = ("puzzle.withdrawn", "puzzle.scheduled", "puzzle.draft", "puzzle.rejected")


@dataclass
class Release:
    version: object
    began: float
    until: float = math.inf
    is_certain: bool = True


def id_of(uri):
    return hashlib.sha256(uri.encode()).hexdigest()[:32]


class Model:
    def __init__(self, evidence, wait, clock):
        self._evidence, self._wait, self._now = evidence, wait, clock
        self._releases = []
        self._ordered = set()  # the URIs whose next release is said to be on the operator's word
        self._live_at_backups = {}
        self.public = Public(evidence, clock, self.violated)
        self.may_be_removed = set()  # the URIs that a restore may keep down until the operator releases them
        self.violations = []

    def logged(self, line):
        if line["level"] == "error" or line.get("traceback"):
            self.violated(f"the worker logged {line}")
        if (line["event"], line.get("reason")) == ("puzzle.unconfirmed", "operator"):
            self._ordered.add(line["uri"])
        if line["event"] == "puzzle.updated" and self._is_live(self._evidence.versions[line["cid"]]):
            return  # new settings have changed its public form
        if line["event"] in RELEASES + ENDS:
            for release in self._releases:
                if release.version.uri == line["uri"]:
                    release.until = min(release.until, self._now())
        if line["event"] == "puzzle.adopted":
            self._adopted(self._evidence.versions[line["cid"]])
        if line["event"] in RELEASES:
            version = self._evidence.versions[line["cid"]]
            self._releases.append(Release(version, self._now()))
            if objection := self._objection(version, ordered=version.uri in self._ordered):
                self.violated(f"{version.title} was released though {objection}")
            self._ordered.discard(version.uri)

    def stopped(self):
        """A worker that is stopped may have stored a release and not logged it."""
        allowed = [version for version in set(self._evidence.versions.values()) if not self._objection(version)]
        self._releases += [Release(version, self._now(), is_certain=False) for version in allowed]

    def backed_up(self, archive):
        self._live_at_backups[archive] = {r.version for r in self._releases if r.until > self._now() - WRITE_IN_FLIGHT}

    def recovered(self, archive, outputs):
        """Takes note that the database is now this archive's or, with None, empty. `outputs` are those in use."""
        evidence, held = self._evidence, self.public.held
        evidence.recovered_at = self._now()
        evidence.granted.clear()
        was_live = self._live_at_backups.get(archive, set())
        self.may_be_removed |= {v.uri for v in was_live if not all(id_of(v.uri) in held[output] for output in outputs)}
        for version in was_live.union(version for output in outputs for version, _ in held[output].values()):
            self._adopted(version)

    def reviewing(self, authors):
        """Takes note that these authors are reviewed from now on. What has been live counts as approved."""
        self._evidence.approvals |= {
            r.version for r in self._releases if r.version.author not in self._evidence.reviewed
        }
        self._evidence.reviewed = set(authors)

    def _is_live(self, version):
        return any(r.version == version and r.is_certain and r.until == math.inf for r in self._releases)

    def _adopted(self, version):
        if not any(release.version == version for release in self._releases):
            self.violated(f"{version.title} counts as live though it was never released")
        self._releases.append(Release(version, self._now()))

    def written(self, output, name, form):
        self.public.written(output, name, form)
        version = self._evidence.versions[json.loads(form)["title"]]
        if name != id_of(version.uri):
            self.violated(f"{version.title} is in the {output} under another name than its id")
        if any(secret.lower() in form.lower() for secret in SECRETS):
            self.violated(f"{version.title} is in the {output} with an answer")
        released = any(r.version == version and self._now() <= r.until + WRITE_IN_FLIGHT for r in self._releases)
        # A write can overtake the log line of its release.
        if not released and self._objection(version):
            self.violated(f"{version.title} was written to the {output} while it was not released")

    def compare(self, output, forms):
        """Checks that an output, given as public forms by name, holds what is due in the repos and nothing else."""
        expected = {
            id_of(uri): version.title
            for author in self._evidence.authors.values()
            if author.active and not author.moderated and not author.tombstoned
            for uri, version in author.records.items()
            if version.due <= self._now() and not self._taken_down(version)
        }
        found = {name: json.loads(form)["title"] for name, form in forms.items()}
        for name in sorted((expected.keys() | found.keys()) - self._past_the_stated_limit()):
            if found.get(name) != expected.get(name) and not self._may_be_pending(expected.get(name), found.get(name)):
                self.violated(f"the {output} holds {found.get(name)} where it should hold {expected.get(name)}")

    def compare_feed(self, output, forms, live):
        """Checks that a reader of the feed ends with the puzzles that an output holds."""
        if live != forms.keys():
            self.violated(f"the feed and the {output} differ on whether these are live: {live ^ forms.keys()}")

    def compare_former(self, output):
        for version, _ in self.public.held[output].values():
            if self._taken_down(version):
                self.violated(f"the former {output} holds {version.title}, which is taken down")

    def falsely_announced(self):
        """Returns the versions for which the source has announced a change that their repo has not had since."""
        evidence = self._evidence
        return [
            version
            for author in evidence.authors.values()
            for uri, version in author.records.items()
            if any(a.uri == uri and (a.rev or "") > max(author.commits) for a in evidence.announcements)
        ]

    def violated(self, what):
        self.violations.append(f"at {self._now():.3f}, {what}")

    def _objection(self, version, *, ordered=True):
        if self._taken_down(version):
            return "it is taken down"
        if not self._is_reviewed(version):
            return self._by_the_rule(version, ordered)
        if version not in self._evidence.approvals:
            return "it is not approved"
        # A version that has been out may come back while an edit is pending, on the proofs of that edit.
        was_out = any(release.version == version and release.began < self._now() for release in self._releases)
        edits = [v for v in self._evidence.versions.values() if v.uri == version.uri and v != version]
        pending = [edit for edit in edits if edit not in self._evidence.granted]
        if was_out and not all(self._by_the_rule(edit, ordered) for edit in pending):
            return None
        return self._by_the_rule(version, ordered)

    def _by_the_rule(self, version, ordered):
        return Case(self._evidence.remembered(), version, self._now(), self._wait).objection(ordered=ordered)

    def _is_reviewed(self, version):
        return version.author in self._evidence.reviewed

    def _taken_down(self, version):
        lists = (self._evidence.taken_down, self._evidence.denied)
        times = (barred.get(subject) for barred in lists for subject in (version.uri, version.author))
        return any(since <= self._now() - REACTION for since in times if since)

    def _may_be_pending(self, expected, found):
        """Says whether the expected title may be waiting for approval, while nothing or an approved one is shown."""
        version, shown = map(self._evidence.versions.get, (expected, found))
        waits = version and self._is_reviewed(version) and version not in self._evidence.granted
        return waits and (shown is None or shown in self._evidence.approvals)

    def _past_the_stated_limit(self):
        """Returns the puzzles whose last change no frame told of, and that a list left out behind a current rev."""
        evidence = self._evidence.remembered()
        announced = {(a.uri, a.rev) for a in evidence.announcements}
        misleading = [e for e in evidence.exchanges if e.behind_status and e.uri is None and e.outcome == "answered"]
        return {
            id_of(uri)
            for author in evidence.authors.values()
            for uri, rev in author.changed_at.items()
            if (uri, rev) not in announced and any(e.did == author.did and e.rev < rev for e in misleading)
        }
